import { EVERYWHERE } from "../scenarios/everywhere";
import { runScenarios } from "../scenarios/harness";
import { REST_ONLY } from "../scenarios/rest-only";
import { useRestServer } from "../scenarios/rest-server";
import { describeWithTools } from "../support/suites";
import { handOverDriver, plainDriver } from "./drivers";

const ALL = [...EVERYWHERE, ...REST_ONLY];
/** Each launch of the provider costs time, so the whole table runs only on request. */
const some = (pattern: RegExp) => ALL.filter(({ name }) => process.env.LETTAFORM_ALL_SCENARIOS || pattern.test(name));

describeWithTools("plain tofu", () => {
  runScenarios(some(/^what leaves the code/), useRestServer(), plainDriver("tofu"));
});

describeWithTools("plain terraform", () => {
  runScenarios(some(/^every kind/), useRestServer(), plainDriver("terraform"));
});

describeWithTools("lettaform through Terraform", () => {
  runScenarios(some(/^a removal policy|^drift is told/), useRestServer(), handOverDriver("terraform"));
});
