// A stdio MCP server with one tool for each argument. A tool answers with its name, or with the variable asked for.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "lettaform-test", version: "1.0.0" });
for (const name of process.argv.slice(2)) {
  const inputSchema = { variable: z.string().optional().describe("An environment variable to report") };
  server.registerTool(name, { description: `The test tool ${name}`, inputSchema }, ({ variable }) => ({
    content: [{ type: "text", text: variable ? `${variable}=${process.env[variable] ?? ""}` : `${name} ran` }],
  }));
}
await server.connect(new StdioServerTransport());
