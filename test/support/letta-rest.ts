// `npm run letta:rest`: the server that the tests use, kept up until it is interrupted.
import { startLetta } from "./letta-server";

// Exiting stops the servers and removes their data, during start-up too.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));

startLetta().then(
  ({ url, log }) => {
    console.log(url);
    console.error(`Letta 0.16.8 is up with the scripted model. Ctrl-C stops it and discards its data.\nLog: ${log}`);
  },
  (error: Error) => {
    console.error(error.message);
    process.exit(1);
  },
);
