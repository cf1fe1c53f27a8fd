import type { State } from '../state';
import { reportOn } from './report';

self.onmessage = ({ data }: MessageEvent<{ compile: State }>) => {
  self.postMessage('started');
  self.postMessage(reportOn(data.compile));
};
