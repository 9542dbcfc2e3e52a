export * from "./inspect";
export * from "./memory";
export * from "./messages";
export * from "./output";
export * from "./removal";
