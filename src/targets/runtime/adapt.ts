// Recasts a fleet as what the runtime can hold: agents, each with its own copy of whatever it uses.

import type { AgentMcpServer, HarnessSpec } from "../../resources/agent-harness";
import type { PlanOptions } from "../../resources/change";
import { labelOf } from "../../resources/checks";
import { ARCHIVAL_TOOLS, BASE_TOOLS, FILE_TOOLS } from "../../resources/links";
import { connectionOf } from "../../resources/mcp-server";
import { type Desired, type Fleet, ofKind } from "../../schema/fleet";
import type { Spec } from "../../schema/resources";
import type { PrivateBlockSpec } from "../../schema/shapes";
import { fillPending, hashOf, mapStrings } from "../../schema/values";
import type { Target } from "../target";
import { Verdicts } from "../verdicts";
import { lowerFeatures, splitSystemFiles } from "./adapt-features";
import { fitBlocks, fitFiles, folderAsFiles } from "./adapt-memory";

/** REST's tools for memory, files and replies. The runtime has its own ways to do all of that. */
const NEEDLESS_TOOLS = [...BASE_TOOLS, ...FILE_TOOLS, ...ARCHIVAL_TOOLS, "send_message", "memory", "memory_rethink"];
const MEANINGLESS = ["embedding", "embedding_config", "base_tools", "base_tool_rules"] as const;

export async function adaptFleet(fleet: Fleet, options: PlanOptions, embedded: boolean): ReturnType<Target["adapt"]> {
  const verdicts = new Verdicts(options, "the runtime");
  const byKey = new Map(fleet.resources.map((desired) => [desired.key, desired]));
  const foreign = fleet.lookups.filter(({ kind }) => kind !== "agent");
  for (const { kind, origin } of foreign) {
    verdicts.refuse(
      origin,
      [],
      `The runtime has no ${kind.replace("_", " ")} outside an agent, so none can be looked up.`,
    );
  }
  for (const desired of fleet.resources) judge(desired, embedded, verdicts);

  const inlined = new Map(
    [...fleet.resources.filter(({ kind }) => kind !== "agent" && kind !== "model_provider"), ...foreign].map((each) => {
      const name = "name" in each ? each.name : (each.config.id ?? each.config.name ?? "");
      return [each.key, { name, id: `${each.kind}-local-${hashOf(`${fleet.stack}/${name}`)}` }];
    }),
  );
  const resources = ofKind(fleet.resources, "agent").map((agent): Desired<"agent"> => {
    const used = agent.dependsOn.flatMap((key) => byKey.get(key) ?? []);
    const holdsIds = [agent, ...used].some((each) => each.holdsIds && (each === agent || each.kind !== "agent"));
    const spec = lowerAgent(agent, byKey, embedded, verdicts);
    const needs = [...agent.dependsOn, ...used.flatMap((each) => (each.kind === "agent" ? [] : each.dependsOn))];
    return {
      ...agent,
      spec: holdsIds ? mapStrings(spec, (text) => fillPending(text, (key) => inlined.get(key)?.id)) : spec,
      dependsOn: [...new Set(needs)].filter((key) => !inlined.has(key)),
      holdsIds,
    };
  });
  const lookups = fleet.lookups.filter(({ kind }) => kind === "agent");
  return {
    fleet: { ...fleet, resources: [...ofKind(fleet.resources, "model_provider"), ...resources], lookups, inlined },
    diagnostics: verdicts.diagnostics(),
  };
}

/** What there is to say of a shared resource is said once, where it is declared. */
function judge(desired: Desired, embedded: boolean, verdicts: Verdicts): void {
  const { origin } = desired;
  switch (desired.kind) {
    case "archive":
      verdicts.refuse(origin, [], "The runtime has no archives: agents keep what they learn in files.");
      break;
    case "tool":
      verdicts.refuse(origin, [], "The runtime cannot run Python tools.");
      break;
    case "attachment":
      verdicts.refuse(origin, [], "On the runtime nothing can be attached to an agent that the stack does not own.");
      break;
    case "mcp_server":
      if (!embedded) verdicts.refuse(origin, [], "A remote App Server has no command for adding an MCP server.");
      break;
    case "block":
      if (desired.spec.owner === "code") break;
      verdicts.refuse(
        origin,
        ["owner"],
        "On the runtime agents cannot write to one block together.",
        "Each agent gets a copy of its own.",
      );
      break;
    case "folder":
      verdicts.ignore(desired.spec, ["embedding", "embedding_config"]);
      break;
    default:
  }
}

function lowerAgent(
  agent: Desired<"agent">,
  byKey: ReadonlyMap<string, Desired>,
  embedded: boolean,
  verdicts: Verdicts,
): HarnessSpec {
  const { origin } = agent;
  const {
    shared_blocks,
    folders,
    tools,
    archive,
    tool_rules,
    embedding,
    embedding_config,
    base_tools,
    base_tool_rules,
    archival_tools,
    ...spec
  } = agent.spec;
  const declared = (keys: readonly string[] = []): Desired[] =>
    [...new Set(keys)].flatMap((key) => byKey.get(key) ?? []);
  verdicts.ignore(agent.spec, MEANINGLESS);
  if (tool_rules?.length) verdicts.refuse(origin, ["tool_rules"], "The runtime has no tool rules.");
  if (/^(letta\/|auto$)/.test(spec.model)) {
    const reason = `The model "${spec.model}" is hosted by Letta, and the runtime cannot use it.`;
    verdicts.refuse(origin, ["model"], reason, "The runtime's default model takes its place.");
  }
  if (spec.tags?.includes("memfs:disabled")) {
    verdicts.refuse(origin, ["tags"], 'On the runtime the tag "memfs:disabled" would switch off the agent\'s memory.');
  }

  const system = splitSystemFiles(agent.spec, origin, verdicts);
  const blocks = [
    ...system.blocks,
    ...Object.entries(spec.memory ?? {}).map(([label, block]) => ({ label, block, origin, path: ["memory", label] })),
    ...ofKind(declared(shared_blocks), "block").map((shared) => {
      const { owner, content, description, limit, read_only } = shared.spec;
      const block: PrivateBlockSpec = { owner, content, description, limit, read_only };
      return { label: labelOf(shared.spec), block, origin: shared.origin, path: [] };
    }),
  ];
  const memory = fitBlocks(blocks, origin, verdicts);
  const memory_files = fitFiles(
    [...system.files, ...ofKind(declared(folders), "folder").flatMap((folder) => folderAsFiles(folder.spec))],
    Object.keys(memory),
    origin,
    verdicts,
    embedded,
  );
  return {
    ...spec,
    tags: spec.tags?.filter((tag) => tag !== "memfs:disabled"),
    compaction: lowerCompaction(spec.compaction, verdicts),
    memory,
    memory_files,
    ...lowerFeatures(agent, embedded, verdicts),
    mcp_servers: lowerTools(agent, byKey, embedded, verdicts),
  };
}

function lowerCompaction(compaction: Spec<"agent">["compaction"], verdicts: Verdicts): Spec<"agent">["compaction"] {
  if (!compaction) return undefined;
  const { model, model_settings, prompt_acknowledgement, ...rest } = compaction;
  verdicts.ignore(compaction, ["model", "model_settings", "prompt_acknowledgement"], "compaction.");
  return Object.keys(rest).length > 0 ? rest : undefined;
}

function lowerTools(
  { spec, origin }: Desired<"agent">,
  byKey: ReadonlyMap<string, Desired>,
  embedded: boolean,
  verdicts: Verdicts,
): Record<string, AgentMcpServer> {
  const servers = new Map<string, AgentMcpServer>();
  spec.tools?.forEach(({ builtin, if_available, mcp_server, names = [], requires_approval }, index) => {
    const path = ["tools", index];
    if (builtin !== undefined && !if_available) {
      if (NEEDLESS_TOOLS.includes(builtin)) verdicts.ignoreNamed(`the tool ${builtin}`);
      else
        verdicts.refuse(
          origin,
          path,
          `The runtime has no built-in tool "${builtin}": it gives every agent its own set.`,
        );
    }
    const server = byKey.get(mcp_server ?? "");
    if (server?.kind !== "mcp_server" || !embedded) return;
    if (requires_approval) {
      verdicts.refuse(origin, path, "The runtime cannot make one MCP tool need approval.");
      return;
    }
    if (names.length > 0) {
      verdicts.warn(
        server.origin,
        `On the runtime an agent can call every tool of "${server.name}", not only those named.`,
      );
    }
    const tools = [...new Set([...(servers.get(server.name)?.tools ?? []), ...names])].sort();
    servers.set(server.name, { connection: connectionOf(server.spec), tools, bestEffort: verdicts.bestEffort });
  });
  // An agent that had the server for another tool could call the guarded one too.
  for (const { mcp_server = "", requires_approval } of spec.tools ?? []) {
    if (requires_approval) servers.delete(byKey.get(mcp_server)?.name ?? "");
  }
  return Object.fromEntries(servers);
}
