/** What a dump tells about the run of the JVM that wrote it. What it does not tell is null. */
export interface RunFacts {
  readonly processId: string | null;
  /** When the JVM started, in milliseconds since 1970, to within a second. */
  readonly startTime: number | null;
  /** Whether the JVM may also have compiled with C1. */
  readonly tiered: boolean | null;
}
