// The entry of the cost worker in a browser.
import { type Job, perform } from '../cost/jobs';

self.onmessage = ({ data }: MessageEvent<Job>) => self.postMessage(perform(data));
