import type { Reporter } from "../schema/diagnostics";
import { servesHandle } from "../schema/features";
import { type Desired, ofKind } from "../schema/fleet";
import type { Spec } from "../schema/resources";
import { isPending, REDACTED } from "../schema/values";
import type { Difference, Write } from "./change";
import type { LiveAgent, LiveModelProvider } from "./live";
import { baseMark, type Findings, type Scope } from "./scope";

const KEYS = ["api_key", "access_key"] as const;

export function planModelProvider(
  desired: Desired<"model_provider">,
  found: LiveModelProvider | undefined,
  scope: Scope,
  findings: Findings,
): Write<"model_provider"> | undefined {
  const { spec, name } = desired;
  const live = found?.missing ? undefined : found;
  findings.differences.push(...providerDifferences(spec, live));
  const { base_url, region, profile } = spec;
  const mark = {
    ...baseMark(scope, name, spec),
    secretsVersion: spec.secrets_version,
    settings: { base_url, region, profile },
    keys: KEYS.filter((key) => spec[key]),
  };
  const write = findings.toWrite<"model_provider">(scope, desired, found, mark, undefined);
  return write && !live ? { ...write, action: "create" } : write;
}

/** A setting that the code has never set is the target's to choose. */
export function providerDifferences(spec: Spec<"model_provider">, live: LiveModelProvider | undefined): Difference[] {
  const { mark } = live ?? {};
  const plain: Difference[] = [
    { field: "type", before: live?.type, after: spec.type ?? spec.name },
    ...(["base_url", "region", "profile"] as const)
      .filter((field) => spec[field] !== undefined || mark?.settings[field] !== undefined)
      // The runtime does not report a profile.
      .map((field) => ({
        field,
        before: field === "profile" ? mark?.settings.profile : live?.[field],
        after: spec[field],
      })),
    { field: "secrets_version", before: mark?.secretsVersion, after: spec.secrets_version },
  ];
  const keys = KEYS.flatMap((field): Difference[] => {
    const [held, wanted] = [live?.[field]?.reveal(), spec[field]?.reveal()];
    const wasSet = mark?.keys.includes(field);
    if (wanted === undefined) return wasSet ? [{ field, before: REDACTED }] : [];
    if (held === undefined) return wasSet ? [] : [{ field, after: REDACTED }];
    return held === wanted.trim() ? [] : [{ field, note: "the value changes" }];
  });
  return [...plain.filter(({ before, after }) => before !== after), ...keys];
}

export function checkModelProvider({ base_url }: Spec<"model_provider">, report: Reporter): void {
  if (base_url === undefined || isPending(base_url) || /^https?:\/\/[^\s/@?]+(\/[^\s?]*)?$/i.test(base_url)) return;
  report.error(["base_url"], "It must start with http:// or https://, and hold no credentials or query.");
}

/** The models and embeddings that a resource names. */
export function handlesOf({ kind, spec }: Desired): (string | undefined)[] {
  if (kind === "agent") return [spec.model, spec.embedding, spec.compaction?.model];
  return kind === "folder" || kind === "archive" ? [spec.embedding] : [];
}

/** Makes whatever uses a declared provider's handles wait for that provider. */
export function afterProviders(resources: readonly Desired[]): readonly Desired[] {
  const providers = ofKind(resources, "model_provider");
  if (providers.length === 0) return resources;
  return resources.map((desired) => {
    const used = providers.filter(({ spec }) => handlesOf(desired).some((handle) => servesHandle(spec, handle)));
    return { ...desired, dependsOn: [...new Set([...desired.dependsOn, ...used.map(({ key }) => key)])] };
  });
}

/** Whether a live provider may be what serves one of these handles. */
export function servesAny(provider: LiveModelProvider, handles: readonly (string | undefined)[]): boolean {
  return handles.some((handle) => servesHandle(provider, handle));
}

/** Whether an agent of its own stack uses it. */
export function isUsedBy(provider: LiveModelProvider, agents: readonly LiveAgent[]): boolean {
  return agents.some(
    ({ mark, settings }) =>
      mark?.stack === provider.mark?.stack && servesAny(provider, [settings.model, settings.embedding]),
  );
}
