// Standard output and standard error, either of which may fill up or lose its reader.
import { fstatSync, writeFileSync } from 'node:fs';
import { refusal } from './file-system';

/** Waits for a slow reader, so that text does not pile up. */
const send = (stream: NodeJS.WriteStream, content: string | Uint8Array): Promise<void> =>
  new Promise((resolve, reject) => stream.write(content, (error) => (error ? reject(error) : resolve())));

let hasReader = true;

/** A reader such as `head` may leave early. That is no fault, and the run goes on, since its status still counts. */
export async function print(content: string | Uint8Array): Promise<void> {
  const { stdout } = process;
  if (!hasReader) return;
  try {
    // Node's stream takes no notice when a disk has room for only a part of a write.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, content);
    else await send(stdout, content);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw refusal('standard output', 'write', error);
    hasReader = false;
  }
}

/** If standard error fails, there is nowhere left to say so. */
export const tell = (text: string): Promise<void> => send(process.stderr, text).catch(() => {});

/** A stream reports a failed write as an event too, which would end the process with a stack trace. */
export function muteErrorEvents(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
}
