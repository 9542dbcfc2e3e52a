// Paging, on a server where others delete rows meanwhile.
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { RestClient } from "../../src/targets/rest/client";
import { readRepositories } from "../../src/targets/rest/repositories";
import { sendJson, serve } from "../support/http";

test("a listing holds, once, each row that outlasts it", async () => {
  let answer = (_url: URL): [number, unknown] => [500, {}];
  const server = await serve(({ url, response }) => sendJson(response, ...answer(url)));
  onTestFinished(server.stop);
  const client = new RestClient({ kind: "rest", url: server.url }, { env: {}, cwd: ".", emit() {} });
  const servers = fc.record({
    size: fc.constantFrom(0, 7, 10, 35, 60, 200, 201, 401, 600),
    quietCap: fc.constantFrom(20, 50, 1000),
    lostCursor: fc.constantFrom("is refused", "starts over"),
    // After which pages a row goes: that page's last, or the very first.
    deletions: fc.dictionary(fc.constantFrom("0", "1", "2", "4"), fc.constantFrom("last", "first"), { maxKeys: 3 }),
  });
  await fc.assert(
    fc.asyncProperty(servers, fc.constantFrom("/v1/agents/", "/v1/folders/"), async (shape, path) => {
      let ids = Array.from({ length: shape.size }, (_, index) => `row-${index}`);
      let pages = 0;
      answer = ({ pathname, searchParams }) => {
        if (pathname.endsWith("count")) return [200, ids.length];
        const after = searchParams.get("after");
        if (after && !ids.includes(after) && shape.lostCursor === "is refused") return [404, {}];
        const rest = ids.slice(ids.indexOf(after ?? "") + 1);
        const page = rest.slice(0, Math.min(Number(searchParams.get("limit")), shape.quietCap));
        const gone = { last: page.at(-1), first: ids[0] }[shape.deletions[pages++]];
        ids = ids.filter((id) => id !== gone);
        return [200, page.map((id) => ({ id }))];
      };
      const listed = (await client.list<{ id: string }>(path)).map(({ id }) => id);
      expect(listed.filter((id) => ids.includes(id)).sort()).toEqual([...ids].sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.for([0, 1, 30, 60])("Cloud's repositories are all listed when %i go after the first page", async (deleted) => {
  const all = Array.from({ length: 130 }, (_, index) => ({ id: `repo-${index}`, name: `r${index}` }));
  let rows = all;
  const server = await serve(({ url, response }) => {
    if (url.pathname === "/v1/blocks/") return sendJson(response, 200, []);
    const start = Number(url.searchParams.get("offset"));
    sendJson(response, 200, { repositories: rows.slice(start, start + 50), has_next_page: start + 50 < rows.length });
    rows = all.slice(deleted);
  });
  onTestFinished(server.stop);
  const client = new RestClient({ kind: "rest", url: server.url }, { env: {}, cwd: ".", emit() {} });
  const listed = (await readRepositories(client)).map(({ id }) => id);
  expect(listed).toEqual(expect.arrayContaining(rows.map(({ id }) => id)));
});

test.for([
  ["/v1/archives/archive-1/agents", {}],
  ["/v1/blocks/", { connected_to_agents_count_gt: 1 }],
] as const)("%s is read whole, though its cursor skips rows", async ([path, query]) => {
  const rows = Array.from({ length: 1500 }, (_, index) => ({ id: `row-${index}` }));
  const server = await serve(({ url: { searchParams }, response }) => {
    const offered = searchParams.has("after") ? rows.filter((_, index) => index % 2) : rows;
    sendJson(response, 200, offered.slice(0, Number(searchParams.get("limit"))));
  });
  onTestFinished(server.stop);
  const client = new RestClient({ kind: "rest", url: server.url }, { env: {}, cwd: ".", emit() {} });
  expect(await client.list(path, query)).toEqual(rows);
});
