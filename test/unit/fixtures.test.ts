import { createClient } from "@supabase/supabase-js";
import { expect, it, onTestFinished, vi } from "vitest";
import { Project } from "../support/project";
import { ANON_KEY, SERVICE_ROLE_KEY, startStorage } from "../support/supabase";

it("the storage stand-in serves Supabase's client", async () => {
  const files = { "a.md": "A", "b ü.md": "B", "deep/c.md": "C", "deep/er/d.md": "D" };
  const storage = await startStorage({ docs: files }, ["docs"]);
  onTestFinished(storage.stop);
  const docs = (key) => createClient(storage.url, key).storage.from("docs");
  const names = async (key, ...args) => (await docs(key).list(...args)).data.map(({ name }) => name);

  expect(await names(SERVICE_ROLE_KEY)).toEqual(["deep", "a.md", "b ü.md"]);
  expect(await names(SERVICE_ROLE_KEY, "deep", { limit: 1, offset: 1 })).toEqual(["c.md"]);
  expect(await (await docs(SERVICE_ROLE_KEY).download("b ü.md")).data.text()).toBe("B");
  expect(await names(ANON_KEY)).toEqual([]);
  expect((await docs(ANON_KEY).download("a.md")).error.message).toBe("Object not found");
  expect((await docs("wrong").list()).error).toMatchObject({ statusCode: "403" });
});

it("a temporary project has its packages and none of this machine's settings", async () => {
  vi.stubEnv("LETTA_API_KEY", "outer");
  vi.stubEnv("CI", "true");
  onTestFinished(() => void vi.unstubAllEnvs());
  const probe = `
    for (const name of ["lettaform/package.json", "cdktf", "constructs"]) require.resolve(name);
    console.log(Object.keys(process.env).filter((name) => /^(LETTA|CI$)/.test(name)).join());
    console.error(require("node:fs").readFileSync(0, "utf8"));
    process.exitCode = 3;`;
  const project = new Project({ "probe.js": probe }, { LETTA_BASE_URL: "given" });
  const result = await project.run("node", ["probe.js"], { input: "typed" });
  expect(result).toEqual({ code: 3, stdout: "LETTA_BASE_URL\n", stderr: "typed\n" });
});
