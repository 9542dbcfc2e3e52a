// From a fleet as written to the desired model: every check that needs no server, all reported at once.

import { checkFleet } from "../resources/checks";
import { withPlainFiles } from "../resources/file-sources";
import { identify } from "../resources/identity";
import { afterProviders } from "../resources/model-provider";
import type { Shape } from "../schema/attributes";
import { type AttributePath, type Diagnostic, LettaformError, messageOf, Reporter } from "../schema/diagnostics";
import type { Environment } from "../schema/events";
import type { Declaration, Desired, Fleet, FleetConfig } from "../schema/fleet";
import { LOOKUP, RESOURCES, type Spec } from "../schema/resources";
import { type ContentConfig, checkName, type FileSourceConfig, type SecretConfig } from "../schema/shapes";
import { validateShape } from "../schema/validate";
import { pendingId, pendingKeys, SecretValue } from "../schema/values";
import { flattenFiles, Loader } from "./loader";

export interface LoadOptions {
  /** Read neither buckets nor secrets. The fleet is then good for checking only. */
  readonly offline?: boolean;
  /** The fleet is one resource of its stack. */
  readonly alone?: boolean;
}

export interface LoadedFleet {
  /** With errors among the diagnostics, it holds whatever could be loaded, and must not be planned. */
  readonly fleet: Fleet;
  readonly diagnostics: readonly Diagnostic[];
}

/** Stands for a text that was not read, so that no further check trips over it. */
const UNREAD = pendingId("");

export async function loadFleet(
  config: FleetConfig,
  env: Environment,
  options: LoadOptions = {},
): Promise<LoadedFleet> {
  const diagnostics = [...(config.diagnostics ?? [])];
  const loader = new Loader(config.root, env);
  const kinds = new Map([...config.declarations, ...config.lookups].map(({ key, kind }) => [key, kind as string]));
  const stackProblem = checkName(config.stack);
  if (stackProblem) diagnostics.push({ severity: "error", where: "the stack's name", message: stackProblem });

  const lookups = config.lookups.filter(({ config, origin }) =>
    validateShape(LOOKUP, config, new Reporter(diagnostics, origin)),
  );
  const loads = config.declarations.map((declaration) => new DeclarationLoad(declaration, loader, kinds, options));
  const resources = (await Promise.all(loads.map((load) => load.run()))).filter((desired) => desired !== undefined);
  for (const load of loads) diagnostics.push(...load.report.diagnostics);

  const { stack, partial = false } = config;
  const fleet: Fleet = { stack, partial, resources: afterProviders(resources), lookups, redact: loader.secrets.redact };
  checkFleet(fleet, diagnostics, options.alone);
  return { fleet, diagnostics };
}

class DeclarationLoad {
  public readonly report: Reporter;
  private readonly dependsOn: Set<string>;
  private readonly reads: Promise<void>[] = [];
  private holdsIds = false;

  public constructor(
    private readonly declaration: Declaration,
    private readonly loader: Loader,
    private readonly kinds: ReadonlyMap<string, string>,
    private readonly options: LoadOptions,
  ) {
    this.report = new Reporter([], declaration.origin);
    this.dependsOn = new Set(declaration.dependsOn);
  }

  public async run(): Promise<Desired | undefined> {
    const { key, kind, config, origin } = this.declaration;
    const { shape } = RESOURCES[kind];
    if (!validateShape(shape, config, this.report)) return undefined;
    const holder: Record<string, unknown> = {};
    this.load(shape, config, [], holder, "spec");
    if (kind === "mcp_server" && config.expand_env) this.expandAddress(holder.spec as Record<string, unknown>);
    await Promise.all(this.reads);
    if (kind === "agent") holder.spec = withPlainFiles(holder.spec as Spec<"agent">, this.report);
    const loaded = { key, kind, origin, spec: holder.spec as Spec<typeof kind> } as Desired;
    return { ...loaded, ...identify(loaded, this.report), dependsOn: [...this.dependsOn], holdsIds: this.holdsIds };
  }

  /** Sets `into[slot]` to the loaded value, now or when its source has been read. */
  private load(shape: Shape, value: unknown, path: AttributePath, into: object, slot: string | number): void {
    // A label may be "__proto__", which plain assignment would swallow.
    const set = (loaded: unknown): unknown =>
      slot === "__proto__"
        ? Object.defineProperty(into, slot, { value: loaded, enumerable: true, writable: true })
        : Reflect.set(into, slot, loaded);
    const loadsAs = "loadsAs" in shape ? shape.loadsAs : undefined;
    if (loadsAs === "text") {
      set(UNREAD);
      if (!(this.options.offline && (value as ContentConfig).bucket)) {
        this.read(path, async () => set(this.noteIds(await this.loader.text(value as ContentConfig), path)));
      }
    } else if (loadsAs === "secret") {
      set(new SecretValue(UNREAD));
      this.noteIds((value as SecretConfig).value ?? "", path);
      if (!this.options.offline) this.read(path, async () => set(this.loader.secrets.read(value as SecretConfig)));
    } else if (loadsAs === "files") {
      set([]);
      const matches = (value as FileSourceConfig[]).map((source, index) =>
        this.options.offline && source.bucket
          ? []
          : this.loader.files(source).catch((error: unknown) => this.fail([...path, index], error) ?? []),
      );
      this.read(path, async () => set(flattenFiles((await Promise.all(matches)).flat())));
    } else if (shape.type === "string") {
      set(
        shape.refersTo
          ? this.noteReference(value as string, shape.refersTo, path)
          : this.noteIds((value as string).normalize("NFC"), path),
      );
    } else if (shape.type === "list" || shape.type === "map" || shape.type === "object") {
      const members = shape.type === "list" ? [] : {};
      set(members);
      for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value as object)) {
        const inner = shape.type === "object" ? shape.attributes[key]?.shape : shape.of;
        const innerSlot = typeof key === "string" ? key.normalize("NFC") : key;
        if (inner && member != null) this.load(inner, member, [...path, key], members, innerSlot);
      }
    } else {
      set(value);
    }
  }

  private expandAddress(spec: Record<string, unknown>): void {
    if (this.options.offline) return;
    const { secrets } = this.loader;
    for (const field of ["url", "command", "args"]) {
      const value = spec[field] as string | string[] | undefined;
      this.read([field], async () => {
        spec[field] = Array.isArray(value) ? value.map((item) => secrets.expand(item)) : value && secrets.expand(value);
      });
    }
  }

  private noteReference(key: string, kind: string, path: AttributePath): string {
    if (this.kinds.get(key) === kind) this.dependsOn.add(key);
    else this.report.error(path, `It must be the reference of a ${kind.replace("_", " ")} in this stack.`);
    return key;
  }

  private noteIds(text: string, path: AttributePath): string {
    for (const key of pendingKeys(text)) {
      this.holdsIds = true;
      if (this.kinds.has(key)) this.dependsOn.add(key);
      if (path.length === 1 && (path[0] === "name" || path[0] === "label")) {
        this.report.error(path, "A name must be known when planning, so it cannot hold an id.");
      }
    }
    return text;
  }

  private read(path: AttributePath, work: () => Promise<unknown>): void {
    this.reads.push(
      work().then(
        () => undefined,
        (error: unknown) => this.fail(path, error),
      ),
    );
  }

  private fail(path: AttributePath, error: unknown): undefined {
    const { diagnostics } = error instanceof LettaformError ? error : new LettaformError(messageOf(error));
    for (const { message, hint } of diagnostics) this.report.error(path, message, hint);
  }
}
