import { describe } from "vitest";
import { CLOUD_ONLY, STAND_IN_ONLY } from "../scenarios/cloud-only";
import { EVERYWHERE } from "../scenarios/everywhere";
import { ON_ACCOUNT, useCloud } from "../scenarios/feature-servers";
import { FEATURES, SECRETS } from "../scenarios/features";
import { nativeDriver, runScenarios } from "../scenarios/harness";
import { describeRest } from "../support/suites";

(ON_ACCOUNT ? describe : describeRest)(
  `the native engine on ${ON_ACCOUNT ? "a Cloud account" : "the stand-in for Cloud"}`,
  () => {
    const server = useCloud();
    runScenarios([...SECRETS, ...FEATURES, ...CLOUD_ONLY], server, nativeDriver);
    if (ON_ACCOUNT) return;
    runScenarios(STAND_IN_ONLY, server, nativeDriver);
    runScenarios(process.env.LETTAFORM_TEST_CLOUD_ALL ? EVERYWHERE : EVERYWHERE.slice(0, 2), server, nativeDriver);
  },
);
