// A hidden agent that lives for a moment, for what the server shows only through an agent.
import type { AgentCreateParams } from "@letta-ai/letta-client/resources/agents/agents";
import { type AgentMark, MARK_VERSION } from "../../resources/marks";
import type { RestClient } from "./client";
import type { AgentState } from "./convert";
import { MARK_KEY, stackTag } from "./marks";
import { listAgents } from "./read-agents";

/** `subject` is the object that it is made for. Should this run die, that stack's next deploy removes the agent. */
export async function withProbe<T>(
  client: RestClient,
  subject: { readonly id: string; readonly stack?: string },
  settings: AgentCreateParams,
  work: (probe: AgentState) => Promise<T>,
): Promise<T> {
  const { id, stack } = subject;
  const name = `lettaform-probe-${id}`;
  // An earlier run may have left one.
  const landed = async (): Promise<AgentState | undefined> => (await listAgents(client, { name }))[0];
  const mark: AgentMark | undefined =
    stack === undefined ? undefined : { v: MARK_VERSION, stack, name, applied: {}, removalPolicy: "destroy" };
  const body = {
    ...settings,
    name,
    hidden: true,
    include_base_tools: false,
    ...(mark && { tags: [stackTag(mark.stack)], metadata: { [MARK_KEY]: mark } }),
  };
  const probe = (await landed()) ?? (await client.create((letta) => letta.agents.create(body), landed));
  try {
    return await work(probe);
  } finally {
    await client.sendUnlessMissing((letta) => letta.agents.delete(probe.id));
  }
}
