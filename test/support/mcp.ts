import { join } from "node:path";

/** How to start a real stdio MCP server with these tools. Called with `{ variable: "X" }`, each answers `X=value`. */
export function mcpCommand(...toolNames: string[]): { command: string; args: string[] } {
  return { command: process.execPath, args: [join(__dirname, "mcp-server.mjs"), ...toolNames] };
}
