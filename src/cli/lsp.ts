import { CallError } from './status';

/** Whether the call starts the language server. It has none of the other commands' flags, since an editor sets it up. */
export function isServerCall([command, ...flags]: string[]): boolean {
  if (command !== 'lsp' || flags.includes('--help') || flags.includes('-h')) return false;
  // VS Code's client adds its process, so that the server ends with it.
  if (flags.filter((flag) => !flag.startsWith('--clientProcessId=')).join() === '--stdio') return true;
  throw new CallError('the language server is started by an editor, as: sinter lsp --stdio');
}
