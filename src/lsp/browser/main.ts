// The entry of the server in a browser's worker, whose client supplies the files.
import { BrowserMessageReader, BrowserMessageWriter, createConnection } from 'vscode-languageserver/browser';
import { languageOfFile } from '../../project/kinds';
import type { Outcome } from '../cost/jobs';
import { CONFIG_GLOB, FIND_FILES_REQUEST, READ_FILE_REQUEST, SHADER_GLOB } from '../protocol';
import { serve } from '../server';
import { setFile } from './disk';

const scope = self as unknown as Worker;
const connection = createConnection(new BrowserMessageReader(scope), new BrowserMessageWriter(scope));

const find = (glob: string) => connection.sendRequest<string[]>(FIND_FILES_REQUEST, { glob });

/** By URI, the paths of the files that have been fetched. */
const fetched = new Map<string, string>();

serve(connection, {
  canRunCode: false,

  // Scripts are not fetched, so only the open ones are searched.
  findFiles: async (glob) =>
    glob.endsWith(SHADER_GLOB.slice('**/'.length)) ? [...fetched.values()].filter((path) => languageOfFile(path)) : [],

  async fetchFiles(pathOf, changed) {
    const uris = changed ?? (await Promise.all([SHADER_GLOB, CONFIG_GLOB].map(find))).flat();
    const fetch = async (uri: string) => {
      const text = await connection.sendRequest<string | null>(READ_FILE_REQUEST, { uri });
      setFile(pathOf(uri), text);
      if (text === null) fetched.delete(uri);
      else fetched.set(uri, pathOf(uri));
    };
    await Promise.all(uris.map(fetch));
  },

  startWorker({ costWorker }) {
    if (!costWorker) throw new Error("the client gave no 'costWorker'");
    const worker = new Worker(costWorker);
    return {
      run: (job) =>
        new Promise<Outcome>((resolve, reject) => {
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = ({ message }) => reject(new Error(message ?? 'the cost worker could not start'));
          worker.postMessage(job);
        }),
      stop: () => worker.terminate(),
    };
  },
});
