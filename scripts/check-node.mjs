// The tests need a newer Node than lettaform does. The `node` development dependency supplies it to npm scripts.
if (Number.parseInt(process.versions.node, 10) < 22) {
  console.error(
    `The tests need Node 22 or later, and this is ${process.version}. ` +
      "Run `npm ci` without --ignore-scripts: it installs a newer Node into node_modules.",
  );
  process.exit(1);
}
