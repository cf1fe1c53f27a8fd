// The entry of the cost worker's thread.
import { parentPort } from 'node:worker_threads';
import { type Job, perform } from '../cost/jobs';

parentPort?.on('message', (job: Job) => parentPort?.postMessage(perform(job)));
