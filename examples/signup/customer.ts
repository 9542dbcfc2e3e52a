import { TerraformOutput } from "cdktf";
import type { Construct } from "constructs";
import { Agent, Content, FleetStack, Owner, PythonTool, SharedFolder } from "lettaform";

export interface CustomerProps {
  readonly company: string;
  readonly model: string;
  readonly embedding: string;
}

/** All that one customer has. Every stack declares the same tool, and they own it jointly. */
export class CustomerStack extends FleetStack {
  public constructor(scope: Construct, customer: string, { company, model, embedding }: CustomerProps) {
    super(scope, `customer-${customer}`, { root: __dirname });

    const assistant = new Agent(this, "assistant", {
      name: `${customer}-assistant`,
      model,
      embedding,
      tags: [`customer:${customer}`],
      systemPrompt: Content.fromText("You help one customer find their way around our product."),
      memory: {
        company: { description: "Who the customer is", owner: Owner.CODE, content: Content.fromText(company) },
        notes: { description: "What I have learned about them", owner: Owner.AGENT },
      },
      folders: [new SharedFolder(this, "guides", { files: ["docs/*.md"] })],
      tools: [new PythonTool(this, "trial_days_left", { source: Content.fromFile("tools/trial_days_left.py") })],
    });
    new TerraformOutput(this, "assistant_id", { value: assistant.id });
  }
}
