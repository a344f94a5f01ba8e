// The entry of a worker thread. It is built as dist/worker.js.
import { parentPort, workerData } from 'node:worker_threads';
import { workOn, type JobPlan } from './plan.ts';

for await (const outcome of workOn(workerData as JobPlan)) parentPort?.postMessage(outcome);
