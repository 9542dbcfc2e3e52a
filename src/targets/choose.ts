// Which target a run goes to: flags, the provider's props, LETTA_BASE_URL, then the current named remote.
import { join } from "node:path";
import { LettaformError } from "../schema/diagnostics";
import type { RunContext } from "../schema/events";
import { currentRemote, namedRemote, type Remote } from "./remotes";
import type { Target, TargetAddress } from "./target";

const CLOUD_URL = "https://api.letta.com";

/** A caller's word on the target: flags, SDK options or the provider's props. */
export interface TargetChoice {
  readonly baseUrl?: string;
  readonly apiKey?: string;
  readonly remote?: string;
  readonly local?: boolean;
  readonly projectId?: string;
  readonly project?: string;
  /** Settles it, whatever the props and the environment say. */
  readonly address?: TargetAddress;
}

export interface ChooseOptions {
  /** The provider's props. */
  readonly declared?: TargetChoice;
  /** Do not fall back to the embedded runtime. */
  readonly needsExplicitLocal?: boolean;
}

export function chooseTarget(flags: TargetChoice, context: RunContext, options: ChooseOptions = {}): TargetAddress {
  if (flags.address) return flags.address;
  const { env } = context;
  const { declared = {} } = options;
  const given = { ...withoutUndefined(declared), ...withoutUndefined(flags) };
  const fromFlags = explicitAddress(flags, given, context);
  const fromProps = explicitAddress(declared, given, context);
  if (fromFlags && fromProps && placeOf(fromFlags) !== placeOf(fromProps)) {
    throw new LettaformError(
      `The command names ${placeOf(fromFlags)}, but the provider's props name ${placeOf(fromProps)}.`,
      {
        hint: "Drop the flag, or take the target out of the props.",
      },
    );
  }
  const explicit = fromFlags ?? fromProps;
  if (explicit) return explicit;
  if (env.LETTA_BASE_URL) return urlAddress(env.LETTA_BASE_URL, given, context);
  const remote = currentRemote(env);
  if (remote) return remoteAddress(remote);
  if (given.apiKey || env.LETTA_API_KEY) return urlAddress(CLOUD_URL, given, context);
  if (options.needsExplicitLocal || env.CI) {
    throw new LettaformError("No target is configured.", {
      hint: "Set LETTA_BASE_URL or LETTA_API_KEY, name a --remote, or pass --local for the embedded runtime.",
    });
  }
  return embeddedAddress(context);
}

/** One of two targets: a URL, a remote's name, or `local`. `LETTA_API_KEY` goes only where it would go anyway. */
export function addressOfSide(side: string, apiKey: string | undefined, context: RunContext): TargetAddress {
  if (side === "local") return embeddedAddress(context);
  if (!side.includes("://")) return remoteAddress(namedRemote(side, context.env));
  const given = remoteAddress({ url: side, apiKey: apiKey || undefined });
  const { LETTA_BASE_URL: usual } = context.env;
  const isUsual =
    URL.canParse(usual || CLOUD_URL) && placeOf(remoteAddress({ url: usual || CLOUD_URL })) === placeOf(given);
  return isUsual && !apiKey ? urlAddress(side, {}, context) : given;
}

export async function openTarget(address: TargetAddress, context: RunContext): Promise<Target> {
  if (address.kind === "rest") return new (await import("./rest/target")).RestTarget(address, context);
  return (await import("./runtime/target")).RuntimeTarget.open(address, context);
}

function explicitAddress(choice: TargetChoice, given: TargetChoice, context: RunContext): TargetAddress | undefined {
  if ([choice.local, choice.remote, choice.baseUrl].filter(Boolean).length > 1) {
    throw new LettaformError("Give only one of a base URL, a remote and local.");
  }
  if (choice.local) return embeddedAddress(context);
  if (choice.remote) return remoteAddress(namedRemote(choice.remote, context.env));
  return choice.baseUrl ? urlAddress(choice.baseUrl, given, context) : undefined;
}

function embeddedAddress({ cwd }: RunContext): TargetAddress {
  return { kind: "embedded", dataFolder: join(cwd, ".lettaform") };
}

function urlAddress(url: string, given: TargetChoice, { env }: RunContext): TargetAddress {
  return remoteAddress({
    url,
    apiKey: given.apiKey ?? (env.LETTA_API_KEY || undefined),
    projectId: given.projectId ?? (env.LETTA_PROJECT_ID || undefined),
    project: given.project ?? (env.LETTA_PROJECT || undefined),
  });
}

export function remoteAddress({ url, apiKey, projectId, project }: Remote): TargetAddress {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !["http:", "https:", "ws:", "wss:"].includes(parsed.protocol)) {
    throw new LettaformError("The server's URL must start with http://, https://, ws:// or wss://.");
  }
  if (parsed.username || parsed.password || parsed.search) {
    throw new LettaformError("The server's URL must hold no credentials or query.", {
      hint: "Give the key as LETTA_API_KEY.",
    });
  }
  const plain = parsed.href.replace(/\/+$/, "");
  return parsed.protocol.startsWith("ws")
    ? { kind: "runtime", url: plain, apiKey }
    : { kind: "rest", url: plain.replace(/\/v1$/, ""), apiKey, projectId, project };
}

export function placeOf(address: TargetAddress): string {
  return address.kind === "embedded" ? "the embedded runtime" : address.url;
}

function withoutUndefined(choice: TargetChoice): TargetChoice {
  return Object.fromEntries(Object.entries(choice).filter(([, value]) => value !== undefined));
}
