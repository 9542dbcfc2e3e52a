// The Terraform provider's commands.
import type { Command } from "commander";
import { sessionFor, withExample } from "../session";
import { print, printable } from "../terminal";

export function addProviderCommands(program: Command): void {
  const provider = withExample(program.command("provider"), "lettaform provider install").description(
    "set up the Terraform provider",
  );

  withExample(provider.command("install"), "lettaform provider install", "lettaform provider install --dir infra")
    .description("let OpenTofu and Terraform find the provider, for configurations in HCL")
    .option("--dir <folder>", "only for the configuration in this folder; default: for all of yours")
    .action(async ({ dir }: { dir?: string }, command: Command) => {
      const { folder, source, version } = (await import("../../sdk/provider")).installProvider(
        sessionFor(command),
        dir,
      );
      print(`Installed the provider in ${printable(folder)}. Require it like this:

terraform {
  required_providers {
    letta = { source = "${source}", version = "${version}" }
  }
}`);
    });

  withExample(provider.command("serve"), "lettaform provider serve")
    .description("run the provider; OpenTofu and Terraform do this themselves")
    .action(async () => void (await import("../provider-main")));
}
