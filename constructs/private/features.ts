// An agent's memory files, skills, secrets, schedules and conversations. Props and `addX` take the same path.
import type { Construct } from "constructs";
import type { AgentProps } from "../agent-props";
import type * as raw from "../generated";
import type { MemoryFile } from "../memory";
import type { Conversation, Schedule } from "../schedule";
import type { Secret } from "../secret";
import type { Skill } from "../skill";
import { escapeAll, escapeKey } from "./escape";
import { checkProps, hasMember, listOf, refuse } from "./props";
import { StackWide } from "./stack-wide";
import { contentOf, secretsOf } from "./values";

export const FEATURE_PROPS = [
  "memoryFiles",
  "skills",
  "prunePaths",
  "memoryCheck",
  "secrets",
  "preserveSecrets",
  "secretsVersion",
  "schedules",
  "conversations",
] as const;

/** The props that `Features` sets, and the resource must not be given as they are. */
export const SET_LATER = {
  memoryFiles: undefined,
  skills: undefined,
  secrets: undefined,
  schedules: undefined,
  conversations: undefined,
};

export class Features {
  private readonly files: Record<string, raw.agent.AgentMemoryFiles> = {};
  private readonly skills: Record<string, raw.agent.AgentSkills> = {};
  private readonly schedules: Record<string, raw.agent.AgentSchedules> = {};
  private readonly conversations: raw.agent.AgentConversations[] = [];

  public constructor(
    private readonly scope: Construct,
    private readonly resource: raw.agent.Agent,
    props: AgentProps,
  ) {
    StackWide.of(scope).addAgent(resource, [props.model, props.embedding, props.compaction?.model]);
    if (props.memoryCheck) checkProps(scope, props.memoryCheck, ["message", "coreMemoryEmpty"], "memoryCheck");
    if (props.secrets) this.addSecrets(props.secrets);
    for (const [path, file] of Object.entries(props.memoryFiles ?? {})) this.addFile(path, file);
    for (const skill of listOf(scope, "skills", props.skills)) this.addSkill(skill);
    for (const [name, schedule] of Object.entries(props.schedules ?? {})) this.addSchedule(name, schedule);
    for (const conversation of listOf(scope, "conversations", props.conversations)) this.addConversation(conversation);
  }

  public addFile(path: string, file: MemoryFile): void {
    const { scope } = this;
    const place = `memoryFiles.${path}`;
    checkProps(scope, file, ["owner", "content", "variables", "files", "directory", "fromBlock", "section"], place);
    const { directory, files: globs, ...rest } = file;
    const sources = [
      ...listOf(scope, `${place}.files`, globs).map((glob) => ({ glob })),
      ...(directory ? [{ directory }] : []),
    ];
    const files = globs || directory ? sources : undefined;
    const content = contentOf(scope, `${place}.content`, file.content);
    this.resource.putMemoryFiles(this.enter(this.files, "memory file", path, { ...rest, content, files }));
  }

  public addSkill(skill: Skill): void {
    if (hasMember(skill, "_skill")) {
      checkProps(this.scope, skill._options, ["name", "owner"], `skills.${skill.name}`);
      this.resource.putSkills(this.enter(this.skills, "skill", skill.name, skill._skill));
    } else {
      refuse(this.scope, 'skills takes Skill.fromDirectory("path").');
    }
  }

  public addSecrets(secrets: Readonly<Record<string, Secret>>): void {
    StackWide.of(this.scope).addSecrets(secretsOf(this.scope, "secrets", secrets), this.resource);
  }

  public addSchedule(name: string, schedule: Schedule): void {
    const place = `schedules.${name}`;
    checkProps(this.scope, schedule, ["message", "cron", "timezone", "at", "unrestricted"], place);
    const message = contentOf(this.scope, `${place}.message`, schedule.message) ?? { text: "" };
    this.resource.putSchedules(this.enter(this.schedules, "schedule", name, { ...schedule, message }));
  }

  public addConversation(conversation: Conversation): void {
    checkProps(this.scope, conversation, ["summary", "isolatedBlocks"], "conversations");
    this.conversations.push(escapeAll(conversation));
    this.resource.putConversations(this.conversations);
  }

  private enter<T>(entries: Record<string, T>, noun: string, name: string, entry: T): Record<string, T> {
    const key = escapeKey(name);
    if (Object.hasOwn(entries, key)) refuse(this.scope, `It already has the ${noun} ${JSON.stringify(name)}.`);
    entries[key] = escapeAll(entry);
    return entries;
  }
}
