import { EVERYWHERE } from "../scenarios/everywhere";
import { nativeDriver, runScenarios } from "../scenarios/harness";
import { testRandomHistories } from "../scenarios/random-histories";
import { REST_ONLY } from "../scenarios/rest-only";
import { useRestServer } from "../scenarios/rest-server";
import { describeRest } from "../support/suites";

describeRest("the native engine on REST", () => {
  const server = useRestServer();
  runScenarios(EVERYWHERE, server, nativeDriver);
  runScenarios(REST_ONLY, server, nativeDriver);
  testRandomHistories(server, { runs: 2, rounds: 6 });
});
