import type { TargetOperations } from "../../operating/contract";
import type { RuntimeTarget } from "../target";
import { RuntimeInventory } from "./inventory";
import { RuntimeLifecycle } from "./lifecycle";
import { RuntimeMessaging } from "./messaging";

export function runtimeOperations(target: RuntimeTarget): TargetOperations {
  return {
    context: target.client.context,
    label: target.label,
    backups: target.backups,
    inventory: new RuntimeInventory(target),
    messaging: new RuntimeMessaging(target),
    lifecycle: new RuntimeLifecycle(target),
  };
}
