/** A way to go on with a template: what to show, and the template and caret that result. */
export interface Completion {
  readonly title: string;
  readonly template: string;
  readonly caret: number;
}

/** The properties that can finish the `[name` before the caret, those that start with it first. */
export function completionsAt(template: string, caret: number, names: readonly string[]): Completion[] {
  const typed = /\[([^[\]\n]*)$/.exec(template.slice(0, caret))?.[1];
  if (typed === undefined) return [];
  const head = template.slice(0, caret - typed.length);
  const tail = template.slice(caret).replace(/^[^[\]\s]*\]/, '');
  const place = (name: string): number => name.toLowerCase().indexOf(typed.toLowerCase());
  return names
    .filter((name) => place(name) >= 0)
    .sort((a, b) => Math.sign(place(a)) - Math.sign(place(b)))
    .map((name) => ({ title: name, template: `${head}${name}]${tail}`, caret: head.length + name.length + 1 }));
}
