import type { PlanSummary } from "../../src/sdk/fleet";

export const text = (value: string) => ({ text: value });
export const learned = (seed: string, more = {}) => ({ owner: "agent", content: text(seed), ...more });
export const coded = (value: string, more = {}) => ({ owner: "code", content: text(value), ...more });
export const merged = (seed: string, more = {}) => ({ owner: "merge", content: text(seed), ...more });

export function python(name: string, docstring = "Answers.") {
  return { source: text(`def ${name}() -> str:\n    """${docstring}"""\n    return "ok"\n`) };
}

export const differences = (plan: PlanSummary) => plan.changes.flatMap((change) => change.differences);
export const losses = (plan: PlanSummary) => plan.changes.flatMap((change) => change.losses);
export const said = (plan: PlanSummary) => plan.diagnostics.map(({ message }) => message).join("\n");
