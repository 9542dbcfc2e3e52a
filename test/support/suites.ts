import { describe } from "vitest";
import { isInstalled } from "./install";
import { LETTA_URL } from "./letta";

type Describe = (name: string, body: () => void) => void;

function describeIf(available: boolean, need: string): Describe {
  return (name, body) => (available ? describe(name, body) : describe.skip(`${name} (needs ${need})`, body));
}

/** A suite that needs the REST server. */
export const describeRest = describeIf(LETTA_URL !== "", "micromamba or LETTA_TEST_URL");

/** A suite that needs the REST server, and OpenTofu, Terraform or Python. */
export const describeWithTools = describeIf(LETTA_URL !== "" && isInstalled(), "micromamba");
