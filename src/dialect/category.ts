/** What a node defines, which gives it and its outgoing edges their colour. A `mixed` node has several kinds of result. */
export const CATEGORIES = ['data', 'memory', 'control', 'mixed', 'other'] as const;
export type Category = (typeof CATEGORIES)[number];
