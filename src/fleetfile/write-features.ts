// Memory files, skills, secrets, schedules, conversations and providers, as props and as YAML.
import type { AgentSecretConfig } from "../schema/features";
import type { Config } from "../schema/resources";
import type { BlockOwner, ContentConfig } from "../schema/shapes";
import { contentOf, lifecycle, member, sameAs, secretOf, secretsOf } from "./construct-values";
import { array, call, data, type Expression, props } from "./program";
import { unlessEmpty } from "./translation";

type Members = Record<string, Expression | undefined>;
type Yaml = Record<string, unknown>;

export function featureProps(agent: Config<"agent">, moved: (path: string) => string): Members {
  const keyed = <T>(
    entries: Readonly<Record<string, T>> = {},
    members: (entry: T) => Members,
  ): Expression | undefined =>
    props(Object.fromEntries(Object.entries(entries).map(([key, entry]) => [key, props(members(entry))])));
  const arrayOf = (items: readonly (Expression | undefined)[]): Expression | undefined =>
    items.length > 0 ? array(items as Expression[]) : undefined;
  const skills = Object.entries(agent.skills ?? {}).map(([name, { files, owner }]) => {
    const { directory = "" } = files[0] ?? {};
    const options = {
      name: data(directory.split("/").at(-1) === name ? undefined : name),
      owner: member("Owner", owner),
    };
    return call("Skill.fromDirectory", data(moved(directory)), props(options));
  });
  return {
    memoryFiles: keyed(agent.memory_files, (file) => ({
      owner: member("Owner", file.owner),
      content: contentOf(file.content, moved),
      directory: data(file.files?.[0]?.directory && moved(file.files[0].directory)),
      ...sameAs(file, "variables", "from_block", "section"),
    })),
    skills: arrayOf(skills),
    ...sameAs(agent, "prune_paths"),
    memoryCheck: props(sameAs(agent.memory_check ?? {}, "message", "core_memory_empty")),
    secrets: secretsOf(agent.secrets),
    ...sameAs(agent, "preserve_secrets", "secrets_version"),
    schedules: keyed(agent.schedules, (schedule) => ({
      ...sameAs(schedule, "cron", "timezone", "at", "unrestricted"),
      message: contentOf(schedule.message, moved),
    })),
    conversations: arrayOf(
      (agent.conversations ?? []).map((each) => props(sameAs(each, "summary", "isolated_blocks"))),
    ),
  };
}

export function providerProps(provider: Config<"model_provider">): Members {
  return {
    ...sameAs(provider, "type", "base_url", "region", "profile"),
    apiKey: provider.api_key && secretOf(provider.api_key),
    accessKey: provider.access_key && secretOf(provider.access_key),
    ...sameAs(provider, "secrets_version"),
    ...lifecycle(provider),
  };
}

/** It covers what a live agent can be read as. */
export function featureYaml(agent: Config<"agent">, textOf: (content: ContentConfig) => Yaml): Yaml {
  const owned = (owner: BlockOwner = "code"): unknown => ({ code: undefined, agent: true, merge: "merge" })[owner];
  const files = Object.entries(agent.memory_files ?? {}).map(([to, { owner, content, files }]) => ({
    to,
    agent_owned: owned(owner),
    ...(content ? textOf(content) : { from_dir: files?.[0]?.directory }),
  }));
  const skills = Object.entries(agent.skills ?? {}).map(([name, { files, owner }]) => ({
    name,
    from_dir: files[0]?.directory,
    agent_owned: owned(owner),
  }));
  const secrets = Object.entries(agent.secrets ?? {}).map(([name, secret]) => [name, secretYaml(secret)]);
  return {
    memory: files[0] || skills[0] ? { files: unlessEmpty(files), skills: unlessEmpty(skills) } : undefined,
    secrets: secrets[0] && Object.fromEntries(secrets),
    secrets_version: agent.secrets_version,
    schedules: unlessEmpty(
      Object.entries(agent.schedules ?? {}).map(([name, { message, ...timing }]) => ({
        name,
        ...timing,
        message: textOf(message),
      })),
    ),
  };
}

export function providerYaml({ name, type, api_key, access_key, ...rest }: Config<"model_provider">): Yaml {
  return {
    name,
    provider_type: type,
    api_key: api_key && secretYaml(api_key),
    access_key: access_key && secretYaml(access_key),
    ...rest,
  };
}

function secretYaml({ env, preserve_existing }: AgentSecretConfig): Yaml {
  return { from_env: env, preserve_existing };
}
