// Checks the shaders in a script or a page, and for production minifies those that are tagged.
import type { UnpluginContextMeta, UnpluginOptions } from 'unplugin';
import { ShaderError } from '../entries';
import { isError } from '../project/diagnostics';
import { Files, shortPath } from '../project/files';
import { LITERAL_HINT } from '../project/literals/find';
import type { Edit } from '../project/literals/minify';
import { reviewLiterals } from '../project/literals/review';
import { type Message, messageOf } from './messages';
import { listOf, settingsOf } from './options';
import { report } from './report';
import { splitId } from './request';
import { configFor, type Session } from './session';

/** Vite adds these parameters to a script that it serves as itself. */
const SCRIPT_ID = /^[^?]+\.[cm]?[jt]sx?(?:\?(?:[tv]=\w+|worker_file.*))?$/;

const NOT_THE_PROJECTS = [/^\0/, /[\\/]node_modules[\\/]/];

type Reviewed = { error: Message } | { warnings: Message[]; edits: Edit[] };

export async function review(text: string, file: string, files: Files, session: Session): Promise<Reviewed> {
  const own = { file, source: text };
  try {
    const config = await configFor(file, session, files);
    const settings = settingsOf(config, session.options);
    if (config.isExcluded || settings.literals === false) return { warnings: [], edits: [] };
    const minify = settings.literals !== 'check' && (settings.compile?.minify ?? session.isProduction);
    const path = shortPath(file);
    const { diagnostics, edits } = await reviewLiterals({ name: path, text }, { path, settings, files }, minify);
    if (diagnostics.some(isError)) return { error: messageOf(diagnostics, own) };
    return { warnings: diagnostics.map((warning) => messageOf([warning], own)), edits };
  } catch (error) {
    if (error instanceof ShaderError) return { error: messageOf(error.diagnostics, own) };
    return { error: { message: `${shortPath(file)}: ${(error as Error).message}` } };
  }
}

export async function edited(text: string, edits: Edit[]) {
  const result = new (await import('magic-string')).default(text);
  for (const { start, end, text } of edits) result.update(start, end, text);
  return result;
}

export const transformHook = (session: Session, meta: UnpluginContextMeta): UnpluginOptions['transform'] => ({
  filter: {
    id: { include: SCRIPT_ID, exclude: [...NOT_THE_PROJECTS, ...listOf(session.options.exclude)] },
    code: LITERAL_HINT,
  },
  async handler(code, id) {
    const [files, [file]] = [new Files(), splitId(id)];
    const reviewed = await review(code, file, files, session);
    report(this, reviewed, files, session, meta);
    if ('error' in reviewed || reviewed.edits.length === 0) return undefined;
    const result = await edited(code, reviewed.edits);
    return {
      code: result.toString(),
      map: result.generateMap({ source: file, includeContent: true, hires: 'boundary' }),
    };
  },
});
