// A restricted schedule's turn waits until someone answers its requests for approval, and holds up every later run.
import type { RuntimeClient } from "./client";
import { isRestricted } from "./features";
import type { Frame, RuntimeSchedule } from "./protocol";

const DENIAL = "This scheduled turn may use no tools. Answer without them.";

export class UnattendedSchedules {
  /** By conversation. */
  private readonly watched = new Map<string, RuntimeSchedule>();

  public constructor(private readonly client: RuntimeClient) {
    client.subscribe((frame) => {
      if (frame.type === "control_request") this.deny(frame).catch(() => {});
    });
  }

  /** Joins the conversations of the restricted schedules that are new. Returns how many schedules are active. */
  public async refresh(): Promise<number> {
    const { tasks } = await this.client.request("cron_list");
    for (const task of tasks.filter((each) => isRestricted(each) && !this.watched.has(each.conversation_id))) {
      const { agent_id, conversation_id } = task;
      this.watched.set(conversation_id, task);
      // Its agent may just have been deleted.
      await this.client
        .request("runtime_start", { agent_id, conversation_id, mode: "strict", recover_approvals: true })
        .catch(() => this.watched.delete(conversation_id));
    }
    return tasks.filter(({ status }) => status === "active").length;
  }

  private async deny(frame: Frame): Promise<void> {
    const task = this.watched.get(frame.conversation_id as string);
    if (!task) return;
    const { agent_id, conversation_id, name } = task;
    const decision = { behavior: "deny", message: DENIAL };
    const payload = { kind: "approval_response", request_id: frame.request_id, decision };
    await this.client.request("input", { runtime: { agent_id, conversation_id }, payload });
    const message = `The schedule "${name}" asked for the tool ${(frame.request as { tool_name: string }).tool_name}, and was refused.`;
    const hint = "Declare it unrestricted to allow tools.";
    this.client.context.emit({ type: "diagnostic", diagnostic: { severity: "warning", message, hint } });
  }
}
