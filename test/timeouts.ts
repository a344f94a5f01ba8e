/** `IDEALSCOPE_SLOWDOWN=3` triples every time limit of the tests, for a machine that is busy with other work. */
export const SLOWDOWN = Number(process.env.IDEALSCOPE_SLOWDOWN ?? 1);
