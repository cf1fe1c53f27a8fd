import { basename, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { watch } from 'chokidar';
import type { Call } from './arguments';
import { complaint } from './failure';
import { expandPaths, isPassedOver } from './inputs';
import { planJobs, runJobs } from './run';
import { CallError } from './status';

/** An editor saves in several steps, and a checkout changes many files: both make one round. */
const MILLISECONDS_TO_SETTLE = 60;

/** Does every file, and then each again when it changes, or something that it includes does. */
export async function runWatch(call: Call): Promise<never> {
  let jobs = await planJobs(call);
  const watched = new Set((await expandPaths(call)).map(({ watched }) => resolve(watched)));
  const watcher = watch([...watched], {
    ignoreInitial: true,
    ignored: (path) => isPassedOver(basename(path)) && !watched.has(resolve(path)),
  });
  const changed = new Set<string>();
  let wake = () => {};
  watcher.on('all', (_event, path) => {
    changed.add(resolve(path));
    wake();
  });
  watcher.on('error', (error) => process.stderr.write(complaint(`cannot watch: ${(error as Error).message}`)));
  await new Promise<void>((ready) => watcher.once('ready', ready));

  const dependencies = new Map<string, string[]>();
  for (;;) {
    if (jobs.length > 0) {
      await runJobs(jobs, call, ({ path, sought = [] }) => {
        const paths = [path, ...sought].map((file) => resolve(file));
        dependencies.set(path, paths);
        for (const file of paths.slice(1).filter((file) => !watched.has(file))) {
          watched.add(file);
          watcher.add(file);
        }
      });
    }
    if (changed.size === 0) {
      await new Promise<void>((resume) => {
        wake = resume;
      });
    }
    await setTimeout(MILLISECONDS_TO_SETTLE);
    const touched = new Set(changed);
    changed.clear();
    jobs = (await replan(call)).filter(({ path }) => dependencies.get(path)?.some((file) => touched.has(file)) ?? true);
  }
}

/** What is wrong now, such as an empty folder, may be put right by the next change. */
async function replan(call: Call) {
  try {
    return await planJobs(call);
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    process.stderr.write(complaint(error.message));
    return [];
  }
}
