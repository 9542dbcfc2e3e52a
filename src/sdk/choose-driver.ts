// Where a stack lives: with the native engine, or with OpenTofu or Terraform.
import {
  declaredBackend,
  initializedBackend,
  isOurs,
  localResources,
  retireLocalState,
} from "../engine/terraform/folder";
import { beyondNative } from "../engine/terraform-json/beyond-native";
import { LettaformError, throwOnErrors } from "../schema/diagnostics";
import type { SynthesizedStack } from "../sources/app";
import type { AppOptions } from "./app-stacks";
import type { ApplyOptions, PlanOptions } from "./fleet";
import { NativeDriver } from "./native-driver";
import type { Session } from "./session";
import type { StackDriver, Upstream } from "./stack-driver";
import { TerraformDriver } from "./terraform-driver";

export function driverFor(stack: SynthesizedStack, session: Session, { engine, ...app }: AppOptions): StackDriver {
  const beyond = beyondNative(stack);
  if (engine === "native") {
    const message = (what: string): string => `It uses ${what}, which the native engine cannot evaluate.`;
    throwOnErrors(beyond.map(({ where, what }) => ({ severity: "error", where, message: message(what) })));
    refuseOtherState(stack);
    return new ReturningDriver(stack, session, app.variables);
  }
  const [first] = beyond;
  const more = beyond.length > 1 ? ` (and ${beyond.length - 1} more that the native engine cannot evaluate)` : "";
  const reason = engine
    ? `of --engine ${engine}`
    : first
      ? `${first.where === stack.name ? "it" : first.where} uses ${first.what}${more}`
      : localResources(stack).length > 0 || initializedBackend(stack) !== "local"
        ? "its state is kept there; --engine native takes it back"
        : undefined;
  return reason
    ? new TerraformDriver(stack, session, { ...app, engine }, reason)
    : new NativeDriver(stack, session, app.variables);
}

function refuseOtherState(stack: SynthesizedStack): void {
  const backend = initializedBackend(stack);
  if (backend !== declaredBackend(stack)) {
    throw new LettaformError(`The state of the stack ${stack.name} is still in the backend ${backend}.`, {
      hint: `Bring it here first, with \`init -migrate-state\` in ${stack.folder}.`,
    });
  }
  const others = localResources(stack).filter((address) => !isOurs(address));
  if (others.length === 0) return;
  throw new LettaformError(`The state of the stack ${stack.name} still holds ${others.join(", ")}.`, {
    hint: "Deploy once without --engine native, which removes what has left the code.",
  });
}

/** Takes a stack back from Terraform, if it was there. */
class ReturningDriver extends NativeDriver {
  public override plan(upstream: Upstream, options: PlanOptions): ReturnType<StackDriver["plan"]> {
    return super.plan(upstream, { ...options, driver: "native" });
  }

  public override async deploy(upstream: Upstream, options: ApplyOptions): ReturnType<StackDriver["deploy"]> {
    const deployed = await super.deploy(upstream, { ...options, driver: "native" });
    if (deployed.result.status === "deployed" && !options.canary) retireLocalState(this.stack);
    return deployed;
  }
}
