import type { readerApi } from '../workers/reader/api.ts';

export type { Input } from '../../src/analysis/open-files.ts';
export type { Take } from '../workers/reader/background.ts';
export type { DrawRequest, DrawResult } from '../workers/reader/draw.ts';
export type { EventRow, PhaseHits, ProblemRow, Search } from '../workers/reader/surveys.ts';
export type ReaderApi = typeof readerApi;
