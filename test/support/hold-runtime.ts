// A command that opens the embedded runtime of its working folder, prints the runtime's process id, and waits.
import { join } from "node:path";
import { EmbeddedRuntime } from "../../src/targets/runtime/embedded";

const cwd = process.cwd();
EmbeddedRuntime.open(join(cwd, ".lettaform"), { env: process.env, cwd, emit() {} }).then(({ pid }) => console.log(pid));
