// The scenario table's drivers for OpenTofu and Terraform.
import { existsSync } from "node:fs";
import { escapeAll } from "../../constructs/private/escape";
import type { FleetConfig } from "../../src/schema/fleet";
import { fillPending, mapStrings } from "../../src/schema/values";
import { deployApp, installProvider, planApp } from "../../src/sdk";
import { type Driver, type Run, sessionOf } from "../scenarios/harness";
import { type Engine, REQUIRED, terraformEnv } from "./support";

/** The fleet as Terraform JSON. With `moves`, a resource that says it was renamed gets a `moved` block. */
export function terraformJson({ stack, root, declarations, lookups }: FleetConfig, moves = false): string {
  const all = [...declarations, ...lookups];
  const addresses = new Map(all.map(({ key }) => [key, key.replace(/^(data\.)?/, "$1letta_")]));
  const json = { terraform: { required_providers: REQUIRED }, provider: { letta: [{ stack, root }] } } as Record<
    string,
    Record<string, object>
  >;
  const moved: object[] = [];
  for (const { key, kind, config } of all) {
    // Spelt as cdktf's tokens, which escaping leaves alone.
    const token = (key: string, attribute: string) => `\${TfToken[${addresses.get(key)}.${attribute}]}`;
    const tokens = mapStrings(config, (text) =>
      addresses.has(text) ? token(text, "reference") : fillPending(text, (key) => token(key, "id")),
    );
    const body = mapStrings(escapeAll(tokens), (text) => text.replace(/TfToken\[(.*?)\]/g, "$1"));
    const [section, type, name] = [
      key.startsWith("data.") ? "data" : "resource",
      `letta_${kind}`,
      key.split(".").at(-1) ?? "",
    ];
    json[section] = { ...json[section], [type]: { ...json[section]?.[type], [name]: body } };
    const former = "renamed_from" in config && config.renamed_from?.replace(/_\w{8}$/, "");
    if (moves && former && !addresses.has(`${kind}.${former}`))
      moved.push({ from: `${type}.${former}`, to: `${type}.${name}` });
  }
  return JSON.stringify({ ...json, ...(moved.length > 0 && { moved }) });
}

/** `lettaform plan` and `deploy` with `--engine`. */
export function handOverDriver(engine: Engine | "native"): Driver {
  const call = ({ project, config, env, options }: Run) => {
    const workingDirectory = `stacks/${config.stack}`;
    const synthesizedStackPath = `${workingDirectory}/cdk.tf.json`;
    const entry = { name: config.stack, workingDirectory, synthesizedStackPath, dependencies: [], annotations: [] };
    const files = {
      "out/manifest.json": JSON.stringify({ stacks: { entry } }),
      [`out/${synthesizedStackPath}`]: terraformJson(config),
    };
    const app = { outdir: project.path("out"), synth: () => project.write(files) };
    return [sessionOf({ project, env: { ...env, ...terraformEnv(project) } }), { ...options, app, engine }] as const;
  };
  return {
    name: `lettaform --engine ${engine}`,
    seesWholeStack: true,
    async plan(run) {
      const [plan] = await planApp(...call(run));
      return { plan, changes: plan.changes.map(({ action, kind, name }) => `${action} ${kind} ${name}`) };
    },
    async deploy(run) {
      const [{ status, errors }] = await deployApp(...call(run));
      if (status !== "deployed")
        throw new Error(errors.map(({ message, hint }) => `${message} ${hint ?? ""}`).join("\n"));
    },
  };
}

/** The binary by itself, which launches the built provider. */
export function plainDriver(engine: Engine): Driver {
  const call = async ({ project, config, env, options }: Run, args: string[]) => {
    const cwd = config.stack;
    project.write({ [`${cwd}/main.tf.json`]: terraformJson(config, true) });
    const flag = (on?: boolean) => (on ? "1" : undefined);
    const all = {
      ...env,
      ...terraformEnv(project),
      LETTAFORM_PROJECT_DIR: project.dir,
      LETTAFORM_FORCE: flag(options.force),
      LETTAFORM_ADOPT: flag(options.adopt),
      LETTAFORM_BEST_EFFORT: flag(options.bestEffort),
      LETTAFORM_PREFER: options.prefer,
    };
    if (!existsSync(project.path(`${cwd}/.terraform`))) {
      installProvider({ env: project.env, cwd: project.dir });
      await project.run(engine, ["init"], { cwd, env: all });
    }
    const { code, stdout, stderr } = await project.run(
      engine,
      [...args, "-json", ...(options.destroy ? ["-destroy"] : [])],
      { cwd, env: all },
    );
    const messages = stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    const errors = messages.filter(({ diagnostic }) => diagnostic?.severity === "error");
    if (code !== 0)
      throw new Error(
        errors.map(({ diagnostic }) => `${diagnostic.summary}\n${diagnostic.detail}`).join("\n") + stderr,
      );
    return messages;
  };
  return {
    name: engine,
    async plan(run) {
      const planned = (await call(run, ["plan"])).filter(({ type }) => type === "planned_change");
      return { changes: planned.map(({ change }) => `${change.action} ${change.resource.addr}`) };
    },
    deploy: async (run) => void (await call(run, ["apply", "-auto-approve"])),
  };
}
