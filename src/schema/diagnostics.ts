import { closest, distance } from "fastest-levenshtein";

export type AttributePath = readonly (string | number)[];

export interface Diagnostic {
  readonly severity: "error" | "warning" | "notice";
  readonly message: string;
  /** A construct path, or a file with line and column. */
  readonly where?: string;
  /** The attribute concerned, for callers that point at it themselves. */
  readonly path?: AttributePath;
  /** What to do next. */
  readonly hint?: string;
}

/** Where a resource was declared. */
export interface Origin {
  readonly where: string;
  /** The place of one attribute, for sources that know it. */
  readonly placeOf?: (path: AttributePath) => string;
}

/** A failure that the user can act on; shown without a stack trace. */
export class LettaformError extends Error {
  public override readonly name: string = "LettaformError";
  public readonly diagnostics: readonly Diagnostic[];

  public constructor(problems: string | readonly Diagnostic[], options: ErrorOptions & { hint?: string } = {}) {
    const diagnostics: readonly Diagnostic[] =
      typeof problems === "string" ? [{ severity: "error", message: problems, hint: options.hint }] : problems;
    super(diagnostics.filter(isError).map(describeDiagnostic).join("\n"), options);
    this.diagnostics = diagnostics;
  }
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}

export function throwOnErrors(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.some(isError)) throw new LettaformError(diagnostics);
}

export function describeDiagnostic({ where, message, hint }: Diagnostic): string {
  return `${where ? `${where}: ` : ""}${message}${hint ? ` ${hint}` : ""}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  return (error instanceof LettaformError ? error : new LettaformError(messageOf(error))).diagnostics;
}

/** Gathers the diagnostics of one declaration into a shared list. */
export class Reporter {
  public constructor(
    public readonly diagnostics: Diagnostic[],
    private readonly origin: Origin,
  ) {}

  public error(path: AttributePath, message: string, hint?: string): void {
    this.add("error", path, message, hint);
  }

  public warning(path: AttributePath, message: string, hint?: string): void {
    this.add("warning", path, message, hint);
  }

  public notice(path: AttributePath, message: string, hint?: string): void {
    this.add("notice", path, message, hint);
  }

  private add(severity: Diagnostic["severity"], path: AttributePath, message: string, hint?: string): void {
    const { where, placeOf } = this.origin;
    const place = placeOf?.(path) ?? (path.length > 0 ? `${where} (${path.join(".")})` : where);
    this.diagnostics.push({ severity, message, where: place, path, hint });
  }
}

/** 'Did you mean "x"?' when a candidate is near enough to be a slip. */
export function suggest(given: string, candidates: Iterable<string>): string | undefined {
  const all = [...candidates];
  if (all.length === 0 || given.length > 200) return undefined;
  const nearest = closest(given, all);
  return distance(given, nearest) <= Math.max(2, given.length / 3) ? `Did you mean "${nearest}"?` : undefined;
}
