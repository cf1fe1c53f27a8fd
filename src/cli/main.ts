import { basename } from 'node:path';
import { ProjectError } from '../project/files';
import type { Call } from './arguments';
import { complaint } from './failure';
import { parseCommandLine } from './glslc';
import { runLink } from './link';
import { isServerCall } from './lsp';
import { planJobs, runJobs } from './run';
import { CallError, Status } from './status';
import { muteErrorEvents, print, tell } from './streams';

async function run(given: Call): Promise<Status> {
  const { batch } = given.flags;
  const call = batch ? await (await import('./batch')).withBatch(given, batch) : given;
  if (call.command === 'link') return runLink(call);
  if (call.command === 'report') return (await import('./report')).runReport(call);
  if (call.flags.watch) return (await import('./watch')).runWatch(call);
  return runJobs(await planJobs(call), call);
}

async function main(): Promise<void> {
  muteErrorEvents();
  try {
    if (isServerCall(process.argv.slice(2))) return (await import('../lsp/node/host')).serveInNode();
    const call = parseCommandLine(process.argv.slice(2), basename(process.argv[1]) === 'glslc');
    if (typeof call === 'string') await print(call);
    else process.exitCode = await run(call);
  } catch (error) {
    if (!(error instanceof CallError || error instanceof ProjectError)) throw error;
    await tell(complaint(error.message));
    process.exitCode = Status.WrongCall;
  }
}

// Not awaited: the parts that are loaded on demand import from this module, and would wait for it in turn.
main();
