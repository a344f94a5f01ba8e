/** The colours that java.awt.Color names. */
const COLORS = {
  black: '#000000',
  blue: '#0000ff',
  cyan: '#00ffff',
  darkGray: '#404040',
  gray: '#808080',
  green: '#00ff00',
  lightGray: '#c0c0c0',
  magenta: '#ff00ff',
  orange: '#ffc800',
  pink: '#ffafaf',
  red: '#ff0000',
  yellow: '#ffff00',
  white: '#ffffff',
};

/**
 * Runs in the sandbox before a script, and defines its globals. It is a function of `send`, the only way out, which
 * takes and returns JSON text, and of the names of the plain operations. It returns the backtracking matcher.
 */
export const PRELUDE = String.raw`(function (send, names) {
  const { parse, stringify } = JSON;

  function call(name, values, caller = name) {
    const reply = parse(send(name, stringify(values)));
    if (reply.error) throw new Error(caller + ': ' + reply.error);
    return reply.value;
  }
  for (const name of names.split(' ')) globalThis[name] = (...values) => call(name, values);

  globalThis.editProperty = editor('editProperty');
  globalThis.editSameProperty = (selector, name, edit) => editor('editSameProperty')(selector, [name], name, edit);
  function editor(caller) {
    return (selector, inputNames, outputName, edit) => {
      if (typeof edit !== 'function') throw new Error(caller + ': expected a function as the last argument');
      const edits = [];
      for (const [row, values] of call('readProperties', [selector, inputNames], caller)) {
        const value = edit(values);
        edits.push([row, value === null || value === undefined ? null : String(value)]);
      }
      call('writeProperty', [outputName, edits], caller);
    };
  }

  globalThis.print = (...values) => call('printLine', [values.join(' ')], 'print');
  globalThis.split_string = (text) => String(text).split(/\s+/).filter((word) => word);
  globalThis.invisibleConnection = 'invisible';

  // As in Java: one number is 0xrrggbb, and channels with a fraction run from 0 to 1.
  function Color(...channels) {
    const scale = channels.slice(0, 3).every(Number.isInteger) ? 1 : 255;
    const [red, green, blue] = channels.map((channel) => Math.round(channel * scale));
    const number = channels.length < 3 ? red : (red << 16) | (green << 8) | blue;
    this.toJSON = this.toString = () => '#' + (number & 0xffffff).toString(16).padStart(6, '0');
  }
  Color.decode = (text) => {
    const number = Number(String(text).replace(/^#/, '0x'));
    if (!Number.isInteger(number)) throw new Error('Color.decode: expected "#rrggbb", and got ' + stringify(text));
    return new Color(number);
  };
  for (const [name, text] of Object.entries(${JSON.stringify(COLORS)})) {
    globalThis[name] = Color[name] = Color[name.replace('G', '_G').toUpperCase()] = Color.decode(text);
  }
  globalThis.Color = Color;
  globalThis.java = { awt: { Color } };

  // IGV's engine gives strings the methods of java.lang.String.
  const javaMethods = {
    contains(part) { return this.includes(part); },
    equals(other) { return String(this) === other; },
    isEmpty() { return this.length === 0; },
  };
  for (const [name, value] of Object.entries(javaMethods)) {
    Object.defineProperty(String.prototype, name, { value, writable: true, configurable: true });
  }

  const expressions = new Map();
  return (pattern, value) => {
    if (!expressions.has(pattern)) {
      const [, flags = '', rest] = /^(?:\(\?([is]+)\))?([^]*)$/.exec(pattern);
      expressions.set(pattern, new RegExp('^(?:' + rest + ')$', flags));
    }
    return expressions.get(pattern).test(value);
  };
})`;
