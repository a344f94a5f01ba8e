/** What a new filter starts as. */
export const EXAMPLE_SCRIPT = `// A filter changes what is shown, never the dump. Scripts written for IGV run unchanged.

// A selector picks nodes. A regular expression is a string, and must match the whole value.
var loads = matches("name", "[lL]oad(?:[BSILFDPN]|U[BS]|Vector|V).*");
var stores = matches("name", "[sS]tore.*");

// Color nodes, and the edges that leave them.
colorize(loads, java.awt.Color.decode("#4caf50"));
colorize(stores, orange);
styleOutputConnections(stores, orange, null);

// extra_label is shown below a node's text. Return null to leave a node as it is.
editProperty(or([loads, stores]), ["dump_spec", "extra_label"], "extra_label", function (values) {
  var field = /name=(\\w+)/.exec(values[0]);
  return field ? "." + field[1] : values[1];
});

// More to try:
// remove(matches("category", "memory"));
// split(matches("name", "LoadRange"), ["length"]);
// removeBlock(hasAnyNode(matches("name", "Halt")));
`;
