import { resolve } from 'node:path';
import { ProjectError } from '../project/files';
import type { Call } from './arguments';
import { complaint } from './failure';
import { expandPaths } from './inputs';
import { planJobs, runJobs } from './run';
import { CallError } from './status';
import { tell } from './streams';
import { Watcher } from './watcher';

/** Does every file, and then each again when it changes, or something that it includes does. */
export async function runWatch(call: Call): Promise<never> {
  let jobs = await planJobs(call);
  const watcher = new Watcher();
  watcher.add((await expandPaths(call)).map(({ watched }) => resolve(watched)));
  await watcher.start();

  /** What each input that is up to date was made from. */
  const dependencies = new Map<string, string[]>();
  try {
    for (;;) {
      if (jobs.length > 0) {
        await runJobs(jobs, call, ({ path, sought = [] }) => {
          const includes = sought.map((file) => resolve(file));
          dependencies.set(path, [resolve(path), ...includes]);
          watcher.add(includes);
        });
      }
      const hasChanged = await watcher.changes();
      for (const [path, files] of dependencies) if (files.some(hasChanged)) dependencies.delete(path);
      jobs = (await replan(call)).filter(({ path }) => !dependencies.has(path));
    }
  } finally {
    await watcher.stop();
  }
}

/** What is wrong now, such as an empty folder, may be put right by the next change. */
async function replan(call: Call) {
  try {
    return await planJobs(call);
  } catch (error) {
    if (!(error instanceof CallError || error instanceof ProjectError)) throw error;
    await tell(complaint(error.message));
    return [];
  }
}
