import { Construct } from "constructs";
import { Agent, Archive, Content, type IBlock, type ITool, Owner, SharedBlock, SharedFolder } from "lettaform";

export interface TenantProps {
  readonly company: string;
  readonly model: string;
  readonly embedding: string;
  /** What every tenant has. */
  readonly conduct: IBlock;
  readonly tools: ITool[];
}

/** One customer's agents, with memory and documents that no other tenant sees. Their names start with its id. */
export class Tenant extends Construct {
  public readonly support: Agent;
  public readonly analyst: Agent;

  public constructor(scope: Construct, id: string, { company, model, embedding, conduct, tools }: TenantProps) {
    super(scope, id);

    const account = new SharedBlock(this, "account", {
      description: `What we have learned about ${company}`,
      owner: Owner.AGENT,
      content: Content.fromText(`${company} is a new customer.`),
    });
    const common = {
      model,
      embedding,
      sharedBlocks: [conduct, account],
      archive: new Archive(this, "cases"),
      tags: [`tenant:${id}`],
    };

    this.support = new Agent(this, "support", {
      ...common,
      systemPrompt: Content.fromFile("prompts/support.md"),
      folders: [new SharedFolder(this, "docs", { files: [`docs/${id}/**/*.md`] })],
      tools,
    });
    this.analyst = new Agent(this, "analyst", {
      ...common,
      systemPrompt: Content.fromText(`You read the past cases of ${company} and report what keeps going wrong.`),
    });
  }
}
