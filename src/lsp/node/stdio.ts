// The connection over standard input and output.
import { AbstractMessageWriter, type Connection, createConnection, type Message } from 'vscode-languageserver/node';

/** The library's own writer sends a message's header and its body apart, which wakes the client twice. */
class WholeMessageWriter extends AbstractMessageWriter {
  private readonly send = process.stdout.write.bind(process.stdout);

  async write(message: Message): Promise<void> {
    const body = JSON.stringify(message);
    this.send(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  end(): void {}
}

export function connectOverStdio(): Connection {
  // The library takes a stream with a writer, though its types do not say so. It ends the process with the stream.
  const connection = createConnection(process.stdin, new WholeMessageWriter() as unknown as NodeJS.WritableStream);
  // What a config prints must not get among the messages.
  process.stdout.write = (printed: string | Uint8Array, ...rest: unknown[]) => {
    connection.console.log(Buffer.from(printed).toString().trimEnd());
    const done = rest.at(-1);
    if (typeof done === 'function') process.nextTick(done);
    return true;
  };
  return connection;
}
