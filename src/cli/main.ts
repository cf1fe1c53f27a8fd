import { type Call, parseCall } from './arguments';
import { complaint } from './failure';
import { runLink } from './link';
import { planJobs, runJobs } from './run';
import { CallError, Status } from './status';

async function run(call: Call): Promise<Status> {
  if (call.command === 'link') return runLink(call);
  if (call.command === 'report') return (await import('./report')).runReport(call);
  if (call.flags.watch) return (await import('./watch')).runWatch(call);
  return runJobs(await planJobs(call), call);
}

async function main(): Promise<void> {
  try {
    const call = parseCall(process.argv.slice(2));
    if (typeof call === 'string') process.stdout.write(call);
    else process.exitCode = await run(call);
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    process.stderr.write(complaint(error.message));
    process.exitCode = Status.WrongCall;
  }
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// Not awaited: the parts that are loaded on demand import from this module, and would wait for it in turn.
main();
