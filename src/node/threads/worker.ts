// The entry of a worker thread. It is built as dist/worker.js.
import { parentPort, workerData } from 'node:worker_threads';
import { workOn, type JobPlan } from './plan.ts';
import { readPlannedPart, type PartPlan } from './recording-threads.ts';

const plan = workerData as JobPlan | PartPlan;
if ('job' in plan) for await (const outcome of workOn(plan)) parentPort?.postMessage(outcome);
else parentPort?.postMessage(await readPlannedPart(plan));
