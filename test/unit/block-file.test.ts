import fc from "fast-check";
import { expect, test } from "vitest";
import { checkLabel, checkMemoryPath } from "../../src/schema/shapes";
import { blockPath, blockStem, oneLine, parseBlock, renderBlock } from "../../src/targets/runtime/block-file";
import { joinPrompt, splitPrompt } from "../../src/targets/runtime/instructions";

const pieces = (...awkward: string[]) =>
  fc
    .array(fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: "binary", maxLength: 4 })))
    .map((parts) => parts.join(""));
const text = pieces("---", "\n", "\r", "\u2028", " ", "description: x", "|", "<runtime_instructions>\n");
const label = fc
  .array(fc.constantFrom("system/", "memory", "MEMORY", ".md", "/", "_", "-", " ", ".", "é", "a"), { minLength: 1 })
  .map((parts) => parts.join(""))
  .filter((each) => !checkLabel(each));

test("a block's text and description come back from its file as they went in", () => {
  fc.assert(
    fc.property(label, text, text.map(oneLine), (label, value, description) => {
      expect(parseBlock(label, renderBlock(label, { value, description }))).toEqual({ value, description });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("every label gives a root file that the runtime would name the same, and never the index", () => {
  fc.assert(
    fc.property(label, (label) => {
      expect(blockStem(blockStem(label))).toBe(blockStem(label));
      expect(blockPath(label)).not.toMatch(/\/|^memory\.md$/i);
      expect(checkMemoryPath(blockPath(label))).toBeUndefined();
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("a prompt comes back from beside the runtime's instructions as it went in", () =>
  fc.assert(
    fc.asyncProperty(text.filter(Boolean), fc.boolean(), async (text, withInstructions) => {
      const prompt = { text, withInstructions };
      expect(splitPrompt(await joinPrompt(prompt, async () => "stock"))).toEqual(prompt);
    }),
    { seed: 1 },
  ));
