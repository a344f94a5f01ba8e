import type { Compilation } from '../../model/dump.ts';

/** Work on one phase of a compilation. Its options and its result are plain data, so any thread can do it. */
export type Job<Options = never, Result = unknown> = (
  compilation: Compilation,
  position: number,
  options: Options,
) => Promise<Result>;

/** The analyses that commands spread over threads. Each is loaded only by the command that needs it. */
export const JOBS = {
  check: async () => (await import('../../analysis/check.ts')).checkPhaseAt,
  count: async () => (await import('../../analysis/phase-counts.ts')).countPhase,
  search: async () => (await import('../../analysis/search.ts')).searchPhase,
  summary: async () => (await import('../../analysis/summary/summarize.ts')).summarizeAt,
} satisfies Record<string, () => Promise<Job>>;

export type JobName = keyof typeof JOBS;
type Loaded<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobOptions<Name extends JobName> = Parameters<Loaded<Name>>[2];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Loaded<Name>>>;
