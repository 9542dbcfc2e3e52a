// A tool is upserted by name and its tags are replaced whole, so it is read again under the tools' lock.
import type { Removal, Write } from "../../resources/change";
import type { LiveTool } from "../../resources/live";
import { withNestedHidden } from "../../resources/python";
import { sameDefinition, toolClash } from "../../resources/tool";
import { LettaformError } from "../../schema/diagnostics";
import { DEFAULT_STACK } from "../../schema/fleet";
import type { RestClient } from "./client";
import { toTool } from "./convert";
import type { Handlers } from "./handlers";
import { marksInTags, markTag } from "./marks";
import { toolsNamed } from "./read-tools";
import { usersOfTools } from "./users";

export function writeTool(
  { client, toolsLock }: Handlers,
  { desired, live, mark, work }: Write<"tool">,
): Promise<LiveTool> {
  const { spec, name } = desired;
  const takesFromDefault =
    live?.otherOwners.includes(DEFAULT_STACK) === true && !work.otherOwners.includes(DEFAULT_STACK);
  const adopts = takesFromDefault || (live !== undefined && !live.mark && live.otherOwners.length === 0);
  return toolsLock.run(async () => {
    const [now] = (await toolsNamed(client, [name])).map((tool) => toTool(tool, mark.stack));
    const clash = now && toolClash(spec, now, adopts);
    if (clash) throw new LettaformError(clash.message, clash);
    const tags = [...tagsWithout(now, [mark.stack, ...(takesFromDefault ? [DEFAULT_STACK] : [])]), markTag(mark)];
    if (now && sameDefinition(spec, now))
      return toTool(await client.send((letta) => letta.tools.update(now.id, { tags })), mark.stack);
    // Only an upsert derives the schema again, and it keeps the id.
    const body = {
      source_code: spec.source,
      json_schema: await schemaDespiteNesting(client, spec.source),
      description: spec.description,
      pip_requirements: spec.pip_requirements?.map((requirement) => {
        const [, name = requirement, version] = /^([\w.[\],-]+)==([^,;]+)$/.exec(requirement) ?? [];
        return { name, version };
      }),
      default_requires_approval: spec.requires_approval,
      return_char_limit: spec.return_char_limit,
      tags,
    };
    return toTool(await client.send((letta) => letta.tools.upsert(body)), mark.stack);
  });
}

export function removeTool({ client, toolsLock }: Handlers, { action, live }: Removal<"tool">): Promise<void> {
  const stack = live.mark?.stack ?? "";
  return toolsLock.run(async () => {
    const [now] = (await toolsNamed(client, [live.name])).map((tool) => toTool(tool, stack));
    if (!now?.mark) return;
    // Owners come and go beside us. The last to leave a tool that was only kept for the others deletes it.
    const keptForOthers = live.otherOwners.length > 0 && now.mark.removalPolicy !== "retain";
    const unused =
      action === "delete" ||
      (keptForOthers && now.otherOwners.length === 0 && (await usersOfTools(client, [now.id])).size === 0);
    if (unused && now.otherOwners.length === 0) await client.sendUnlessMissing((letta) => letta.tools.delete(now.id));
    else await client.send((letta) => letta.tools.update(now.id, { tags: tagsWithout(now, [stack]) }));
  });
}

/** Undefined when the server finds the tool in the source by itself. */
async function schemaDespiteNesting(client: RestClient, source: string): Promise<Record<string, unknown> | undefined> {
  const code = withNestedHidden(source);
  if (code === source) return undefined;
  return client.send((letta) => letta.post<Record<string, unknown>>("/v1/tools/generate-schema", { body: { code } }));
}

function tagsWithout(tool: LiveTool | undefined, stacks: readonly string[]): string[] {
  const tags = (tool?.native ?? []) as string[];
  return tags.filter((tag) => !marksInTags("tool", [tag], tool?.id ?? "").some(({ stack }) => stacks.includes(stack)));
}
