// What a configured provider does, as one module that is loaded on first use.
export { inTurn } from "./attachments";
export { readLookup } from "./lookups";
export { destroy, isDeclared, planDestroy } from "./removals";
export { applyChange, currentId, importResource, planChange } from "./resources";
