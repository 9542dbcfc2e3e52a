// Tool names are server-wide. Stacks that declare the same tool own it jointly.
import { DEFAULT_STACK, type Desired, isCanaryStack } from "../schema/fleet";
import type { Spec } from "../schema/resources";
import type { Write } from "./change";
import type { LiveTool } from "./live";
import { baseMark, type Findings, type Scope } from "./scope";

const DEFAULT_RETURN_CHAR_LIMIT = 50_000;

export function planTool(
  desired: Desired<"tool">,
  live: LiveTool | undefined,
  scope: Scope,
  findings: Findings,
): Write<"tool"> | undefined {
  const { spec, name } = desired;
  const clash = live && toolClash(spec, live, scope.options.adopt);
  if (clash) findings.report.error(["source"], clash.message, clash.hint);
  for (const [field, before, after] of definitionFields(spec, live)) findings.compare(field, before, after);
  const definitionChanged = findings.differences.length > 0;
  const owners = live ? remainingOwners(live, scope.options.adopt) : [];
  if (live && !live.mark && owners.length > 0) {
    findings.differences.push({ field: "mark", note: `owned jointly with ${owners.join(", ")}` });
  }
  const write = findings.toWrite<"tool">(scope, desired, live, baseMark(scope, name, spec), {
    definitionChanged,
    otherOwners: owners,
  });
  return write?.action === "adopt" && owners.length > 0 ? { ...write, action: "update" } : write;
}

/** Why this stack may not write its tool over the live one, if it may not. */
export function toolClash(
  spec: Spec<"tool">,
  live: LiveTool,
  adopt: boolean | undefined,
): { message: string; hint: string } | undefined {
  const subject = `The tool "${live.name}" (${live.id})`;
  if (live.origin !== "custom") {
    return {
      message: `${subject} is ${live.origin === "mcp" ? "an MCP server's" : "built in"}.`,
      hint: "Rename the function.",
    };
  }
  // A tool that a canary brought must not stand in production's way.
  const owners = remainingOwners(live, adopt).filter((owner) => !isCanaryStack(owner));
  if (owners.length > 0 && !sameDefinition(spec, live)) {
    return {
      message: `${subject} is owned by the stack ${owners.map((owner) => `"${owner}"`).join(", ")} with a different definition.`,
      hint: `Tool names are server-wide: rename the function${owners.includes(DEFAULT_STACK) ? ", or take it over with --adopt" : ""}.`,
    };
  }
  if (!live.mark && live.otherOwners.length === 0 && !adopt) {
    return {
      message: `${subject} already exists and is not managed by lettaform.`,
      hint: "Run once with --adopt to take it over, or rename the function.",
    };
  }
  return undefined;
}

export function sameDefinition(spec: Spec<"tool">, live: LiveTool): boolean {
  return definitionFields(spec, live).every(([, before, after]) => before === after);
}

function remainingOwners(live: LiveTool, adopt: boolean | undefined): string[] {
  return live.otherOwners.filter((owner) => !(adopt && owner === DEFAULT_STACK));
}

function definitionFields(spec: Spec<"tool">, live: LiveTool | undefined): [string, unknown, unknown][] {
  const limit = (value: number | undefined): number | undefined =>
    value === DEFAULT_RETURN_CHAR_LIMIT ? undefined : value;
  return [
    ["source", live?.source, spec.source],
    [
      "description",
      live?.description === spec.description || !live?.describedByDocstring ? live?.description : undefined,
      spec.description,
    ],
    ["pip_requirements", live?.pipRequirements.join(", ") || undefined, spec.pip_requirements?.join(", ") || undefined],
    ["requires_approval", live?.requiresApproval || undefined, spec.requires_approval || undefined],
    ["return_char_limit", limit(live?.returnCharLimit), limit(spec.return_char_limit)],
  ];
}
