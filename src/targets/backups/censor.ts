// Cuts secrets out of what is saved. Agents repeat them: in a tool's output, in a reply, in their notes.
import type { LiveMcpServer, World } from "../../resources/live";
import type { Environment } from "../../schema/events";
import type { Fleet } from "../../schema/fleet";
import { cutSecrets, isOrdinaryWord, mapStrings } from "../../schema/values";
import { SECRET_NAME } from "../operating/masking";
import type { Message } from "../operating/messages";

const SECRET_VARIABLE = /(KEY|TOKEN|SECRET|PASSWORD)$/i;
/** Stand-ins for a key, such as `ollama`, are shorter. */
const SHORTEST_KEY = 10;

export class Censor {
  private readonly secrets = new Set<string>();
  private readonly declared = new Set<Fleet["redact"]>();

  /** An embedded runtime's agents can print the keys in its environment. */
  public constructor(env: Environment, apiKey: string | undefined) {
    const keys = Object.entries(env).map(([name, value]) => (SECRET_VARIABLE.test(name) ? value : undefined));
    for (const key of [apiKey, ...keys]) if (key && key.length >= SHORTEST_KEY) this.add(key);
  }

  public readonly add = (secret: string): void => {
    // A tool's arguments and results are JSON.
    for (const form of [secret, JSON.stringify(secret).slice(1, -1)]) this.secrets.add(form);
  };

  /** A destroy loads no secret, but the target shows those of its MCP servers. */
  public heed(fleet: Fleet, { objects }: World): void {
    this.declared.add(fleet.redact);
    const servers = objects.flatMap((live): readonly Partial<Pick<LiveMcpServer, "connection">>[] =>
      live.kind === "mcp_server" ? [live] : live.kind === "agent" ? (live.mcpServers ?? []) : [],
    );
    for (const [field, value] of servers.flatMap(({ connection }) => Object.entries(connection ?? {}))) {
      if (value && SECRET_NAME.test(field)) this.add(value.reveal().replace(/^Bearer /, ""));
    }
  }

  public learnFrom(other: Censor): void {
    for (const secret of other.secrets) this.secrets.add(secret);
  }

  public readonly transcript = (text: string): string => this.cut(text);

  public readonly message = (message: Message): Message => ({
    ...message,
    ...mapStrings({ text: message.text, details: message.details }, this.transcript),
  });

  /** Memory is put back one day, so a "secret" such as `true` must not take that word out of it. */
  public readonly memory = (text: string): string => this.cut(text, isOrdinaryWord);

  public bytes(bytes: Buffer): Buffer {
    const text = bytes.toString();
    const cut = this.memory(text);
    return cut === text ? bytes : Buffer.from(cut);
  }

  private cut(text: string, spare?: (secret: string) => boolean): string {
    return [...this.declared].reduce((rest, redact) => redact(rest, spare), cutSecrets(text, this.secrets, spare));
  }
}
