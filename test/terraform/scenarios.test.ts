import { expect, test } from "vitest";
import { EVERYWHERE } from "../scenarios/everywhere";
import { nativeDriver, runScenario } from "../scenarios/harness";
import { REST_ONLY } from "../scenarios/rest-only";
import { useRestServer } from "../scenarios/rest-server";
import { describeWithTools } from "../support/suites";
import { recording } from "./contents";
import { handOverDriver } from "./drivers";

describeWithTools("lettaform through OpenTofu leaves what the native engine leaves", () => {
  // Each counts the writes of one driver.
  const [first, second] = [useRestServer(), useRestServer()];
  for (const scenario of [...EVERYWHERE, ...REST_ONLY]) {
    test(scenario.name, async () => {
      const [native, tofu]: string[][][] = [[], []];
      await Promise.all([
        runScenario(scenario, first, recording(nativeDriver, first, native)),
        runScenario(scenario, second, recording(handOverDriver("tofu"), second, tofu)),
      ]);
      expect(native.flat()).not.toEqual([]);
      expect(tofu).toEqual(native);
    });
  }
});
