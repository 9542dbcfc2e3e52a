// A caller in plain JavaScript has no compiler to catch an argument of the wrong kind.
import { KINDS as ITEM_KINDS } from "../operations/kinds";
import { LettaformError, suggest } from "../schema/diagnostics";
import { isRecord } from "../schema/values";

const isText = (value: unknown): boolean => typeof value === "string";

const TESTS = {
  "a string": isText,
  "a list of strings": (value) => Array.isArray(value) && value.every(isText),
  "true or false": (value) => typeof value === "boolean",
  "a number": (value) => typeof value === "number" && !Number.isNaN(value),
  "a function": (value) => typeof value === "function",
  "an object": isRecord,
  "an AbortSignal": (value) => value instanceof AbortSignal,
  "a run": isRecord,
  "a graph, as graphApp and graphYaml give it": (value) =>
    isRecord(value) && [value.nodes, value.edges].every((list) => Array.isArray(list) && list.every(isRecord)),
  "an object with cwd, env, target and emit": (value) =>
    isRecord(value) &&
    isText(value.cwd) &&
    isRecord(value.env) &&
    isRecord(value.target) &&
    typeof value.emit === "function",
  "an object with cwd and env": (value) => isRecord(value) && isText(value.cwd) && isRecord(value.env),
  "an object with cwd": (value) => isRecord(value) && isText(value.cwd),
} satisfies Record<string, (value: unknown) => boolean>;
type ArgumentKind = keyof typeof TESTS;

/** A name means the same wherever it is an argument or an option. Those that take several kinds are not here. */
const NAMES: Record<ArgumentKind, string> = {
  "a string": `agent agentPattern apiKey backup baseUrl canaryPrefix compactMatch conversationId description dir
    embedding engine file folder from id kind lettaApiKey lettaBaseUrl lettaProject lettaProjectId match model name out path pattern prefer
    project projectId query recalibrateMatch recalibrateMessage reference remote root rootPath stack supabaseAnonKey
    supabaseServiceRoleKey supabaseUrl text to`,
  "a list of strings": `addTools agents compactTags freshContextTags recalibrateTags removeTools runIds scope stacks
    tags tools`,
  "true or false": `adopt bestEffort canary cleanup compact destroy dryRun force freshContext local otherTarget overwrite
    promote pruneAgents recalibrate showSensitive skipFirstMessage wait waitForIdle`,
  "a number": "concurrency contextWindow idleTimeout limit maxSteps parallelism timeout",
  "a function": "approve onComplete onError onProgress onReady onResult onRun onText work",
  "an object": "changes config env fleet models options selector source variables",
  "an AbortSignal": "signal",
  "a run": "run",
  "a graph, as graphApp and graphYaml give it": "graph",
  "an object with cwd, env, target and emit": "session",
  "an object with cwd and env": "context",
  "an object with cwd": "place",
};
const KINDS = new Map(
  Object.entries(NAMES).flatMap(([kind, names]) => names.split(/\s+/).map((name) => [name, kind as ArgumentKind])),
);

/** `signature` names the parameters, with `?` after one that may be left out. */
export function checkArguments(signature: string, ...given: readonly unknown[]): void {
  signature.split(", ").forEach((parameter, position) => {
    const value = given[position];
    if (value === undefined && parameter.endsWith("?")) return;
    const name = parameter.replace("?", "");
    checkKind("argument", name, value);
    if (name === "kind" && value !== "all" && !Object.hasOwn(ITEM_KINDS, `${value}`))
      throw new LettaformError(`There is no kind "${value}".`, { hint: `Give ${Object.keys(ITEM_KINDS).join(", ")}.` });
    if (!isRecord(value) || name === "config" || KINDS.get(name) !== "an object") return;
    for (const [key, member] of Object.entries(value)) if (member !== undefined) checkKind("option", key, member);
  });
}

/** The function, with its arguments checked first. */
export function checked<Given extends unknown[], Result>(
  work: (...given: Given) => Result,
  signature: string,
): (...given: Given) => Result {
  return (...given) => {
    checkArguments(signature, ...given);
    return work(...given);
  };
}

/** The same for an asynchronous function of a session, which rejects rather than throws. */
export function checkedAsync<Given extends unknown[], Result>(
  work: (...given: Given) => Promise<Result>,
  signature = "options?",
): (...given: Given) => Promise<Result> {
  return async (...given) => checked(work, `session, ${signature}`)(...given);
}

/** The value is not shown, since it may be a key. */
function checkKind(role: string, name: string, value: unknown): void {
  const kind = KINDS.get(name);
  if (!kind || TESTS[kind](value)) return;
  const got = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  throw new LettaformError(`The ${role} "${name}" must be ${kind} (got ${got}).`);
}

/** A misspelt `baseUrl` would send the fleet to whichever server the environment names. */
export function checkKeys(options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const sameLetters = known.filter((key) => key.toLowerCase() === unknown.toLowerCase().replace(/[-_]/g, ""));
  throw new LettaformError(`Unknown option "${unknown}".`, { hint: suggest(sameLetters[0] ?? unknown, known) });
}
