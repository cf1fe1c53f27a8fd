// What the server needs of the place where it runs, besides the files, which src/project reads through `node:fs`.

import type { Job, Outcome } from './cost/jobs';
import type { InitializationOptions } from './protocol';

export interface CostWorker {
  /** One at a time. It rejects if the worker dies. */
  run(job: Job): Promise<Outcome>;
  stop(): void;
}

export interface Host {
  /** Whether a workspace's code can be run here at all. */
  canRunCode: boolean;
  /** The paths under these folders that match a glob, but for packages and hidden folders. */
  findFiles(glob: string, folders: string[]): Promise<string[]>;
  startWorker(options: InitializationOptions): CostWorker;
  /** Makes the files readable: these URIs, or all that the workspace has. `pathOf` says where each is expected. */
  fetchFiles?(pathOf: (uri: string) => string, uris?: string[]): Promise<void>;
  /** Puts a text where the client can open it, and gives its URI. */
  publish?(name: string, text: string): string;
}
