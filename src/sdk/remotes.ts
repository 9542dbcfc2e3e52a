// These need no target, so they take a session as it is.
export { addRemote, listRemotes, type RemoteSummary, removeRemote, useRemote } from "../operations/remotes";
