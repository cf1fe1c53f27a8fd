import { parseCall } from './arguments';
import { runCheck, runCompile, runReflect } from './commands';
import { runLink } from './link';
import { CallError, Status } from './status';

const COMMANDS = { compile: runCompile, check: runCheck, reflect: runReflect, link: runLink };

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  const call = parseCall(process.argv.slice(2));
  if (typeof call === 'string') process.stdout.write(call);
  else process.exitCode = await COMMANDS[call.command](call);
} catch (error) {
  if (!(error instanceof CallError)) throw error;
  process.stderr.write(`sinter: ${error.message}\n`);
  process.exitCode = Status.WrongCall;
}
