// The commands that operate a live fleet, under their headings in the help.
import type { Command } from "commander";
import { addCompletionCommand } from "./completion";
import { addDeleteCommands } from "./delete";
import { addInspectCommands } from "./inspect";
import { addLifecycleCommands } from "./lifecycle";
import { addMemoryCommands } from "./memory";
import { addMessageCommands } from "./messages";
import { addRemoteCommands } from "./remote";
import { addRunCommands } from "./runs";
import { addSendCommand } from "./send";
import { addTransferCommands } from "./transfer";

export function addOperationCommands(program: Command): void {
  const sections = {
    "Inspect:": [addInspectCommands, addMemoryCommands],
    "Messages and runs:": [addSendCommand, addMessageCommands, addRunCommands],
    "Change by hand:": [addLifecycleCommands, addDeleteCommands, addTransferCommands],
    "Set up:": [addRemoteCommands, addCompletionCommand],
  };
  for (const [heading, adders] of Object.entries(sections)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
}
