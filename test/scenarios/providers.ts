// Model providers. Every address is the scripted model's.
import { expect } from "vitest";
import { MODEL } from "../support/letta";
import { DESTROY } from "./features";
import type { Scenario } from "./harness";
import type { RestServer } from "./rest-server";

export const PROVIDERS_ON_REST: Scenario<RestServer>[] = [
  {
    name: "an agent can use a provider that the same deploy creates",
    steps: ({ server, n }) => {
      // An OpenAI provider would take the handles of the server's own, which other tests use.
      const provider = { type: "sglang", api_key: { env: "MODEL_KEY" }, base_url: "" };
      const agent = { model: `${n("local")}/gpt-4.1`, model_providers: ["model_provider.local"] };
      const fleet = { "model_provider.local": provider, "agent.a": agent };
      const keys = async () =>
        (await server.list<{ api_key_enc: string }>("/v1/providers/", { name: n("local") })).map(
          (each) => each.api_key_enc,
        );
      return [
        {
          before: async () => {
            provider.base_url =
              (await server.letta.models.list()).find(({ handle }) => handle === MODEL)?.model_endpoint ?? "";
          },
          env: { MODEL_KEY: "first-key" },
          fleet,
          changes: ["create model_provider local", "create agent a"],
          check: async () => expect(await server.promptSeenBy(n("a"))).toContain("memory"),
        },
        {
          env: { MODEL_KEY: "second-key" },
          changes: ["update model_provider local"],
          plan: (plan) => expect(JSON.stringify(plan)).not.toMatch(/(first|second)-key/),
          check: async () => expect(await keys()).toEqual(["second-key"]),
        },
        { stack: "other", fleet: { "model_provider.local": provider }, refused: /belongs to the stack/ },
        {
          ...DESTROY,
          changes: ["delete agent a", "delete model_provider local"],
          check: async () => expect(await keys()).toEqual([]),
        },
      ];
    },
  },
];
