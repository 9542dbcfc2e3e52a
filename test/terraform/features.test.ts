import { withSecrets } from "../scenarios/feature-servers";
import { SECRETS } from "../scenarios/features";
import { runScenarios } from "../scenarios/harness";
import { PROVIDERS_ON_REST } from "../scenarios/providers";
import { useRestServer } from "../scenarios/rest-server";
import { describeWithTools } from "../support/suites";
import { handOverDriver, plainDriver } from "./drivers";

describeWithTools("secrets and providers through OpenTofu", () => {
  const server = withSecrets(useRestServer());
  runScenarios(SECRETS, server, handOverDriver("tofu"));
  runScenarios(PROVIDERS_ON_REST, server, plainDriver("tofu"));
});
