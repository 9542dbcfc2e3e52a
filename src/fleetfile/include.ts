// What the FleetFile construct loads from dist/ at run time.
import { type Diagnostic, isError, LettaformError } from "../schema/diagnostics";
import { run } from "./program";
import { readFleetFile } from "./read";
import { SecretReferences } from "./secret-references";
import { toProgram } from "./to-constructs";

export interface Included {
  /** By `kind.name`. Empty when the file has errors. */
  readonly constructs: ReadonlyMap<string, unknown>;
  readonly diagnostics: readonly Diagnostic[];
}

/** Makes a file's constructs in `scope`, from lettaform's `exports`. */
export function include(exports: object, scope: unknown, path: string, cwd: string, root?: string): Included {
  try {
    const { fleet } = readFleetFile({ path }, { cwd, root });
    const { diagnostics = [] } = fleet;
    if (diagnostics.some(isError)) return { constructs: new Map(), diagnostics };
    const secrets = new SecretReferences(fleet.declarations);
    const constructs = run(toProgram(fleet, { folder: cwd, nested: true }), exports, scope);
    return { constructs, diagnostics: [...diagnostics, ...secrets.diagnostics] };
  } catch (error) {
    if (error instanceof LettaformError) return { constructs: new Map(), diagnostics: error.diagnostics };
    throw error;
  }
}
