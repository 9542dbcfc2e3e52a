import { expect } from "vitest";
import { withSecrets } from "../scenarios/feature-servers";
import { DESTROY, SECRETS } from "../scenarios/features";
import { nativeDriver, runScenarios } from "../scenarios/harness";
import { PROVIDERS_ON_REST } from "../scenarios/providers";
import { useRestServer } from "../scenarios/rest-server";
import { coded, text } from "../scenarios/shorthand";
import { describeRest } from "../support/suites";

describeRest("secrets, conversations and providers on a self-hosted server", () => {
  const server = withSecrets(useRestServer());
  runScenarios(SECRETS, server, nativeDriver);
  runScenarios(PROVIDERS_ON_REST, server, nativeDriver);
  runScenarios(
    [
      {
        name: "what it lacks is refused, and a fleet without these features asks nothing about them",
        steps: ({ model }) => [
          {
            fleet: { "agent.a": { model, schedules: { s: { cron: "* * * * *", message: text("x") } } } },
            refused: /has no schedules/,
          },
          {
            fleet: { "agent.a": { model, memory_files: { "a.md": coded("x") } } },
            refused: /keeps no git repositories/,
          },
          { fleet: { "agent.a": { model, memory_files: { "a.md": coded("x") } } }, options: { bestEffort: true } },
          { fleet: { "agent.a": { model } }, changes: [] },
          {
            before: async () => server.proxy.reset(),
            changes: [],
            check: async () => {
              const asked = server.proxy.requests.map(({ path, query }) => `${path}?${query}`);
              expect(asked.length).toBeGreaterThan(0);
              expect(
                asked.filter((each) => /secrets|schedule|conversations|providers|git|repositories/.test(each)),
              ).toEqual([]);
            },
          },
          DESTROY,
        ],
      },
    ],
    server,
    nativeDriver,
  );
});
