import type { UnpluginBuildContext, UnpluginContext, UnpluginContextMeta } from 'unplugin';
import type { Files } from '../project/files';
import type { Message } from './messages';
import type { Session } from './session';

export type Context = UnpluginBuildContext & UnpluginContext;

/** Tells the bundler what came of a module, and which files it depends on. Rollup and Vite throw for an error. */
export function report(
  context: Context,
  result: { warnings: Message[] } | { error: Message },
  files: Files,
  session: Session,
  { framework }: Pick<UnpluginContextMeta, 'framework'>,
): void {
  // unplugin hands esbuild a place without its text, which it would draw as an empty frame.
  const shown = (said: Message): Message => (framework === 'esbuild' ? { message: said.message } : said);
  const watch = (paths: Iterable<string>) => {
    if (session.options.watch !== false || framework === 'webpack')
      for (const path of paths) context.addWatchFile(path);
  };
  watch(files.read);
  const native = context.getNativeBuildContext?.();
  // A file that appears where one was first looked for has to outdate webpack's cache.
  if (native?.framework === 'webpack')
    for (const file of files.missing) native.loaderContext?.addMissingDependency(file);
  if ('warnings' in result) {
    for (const warning of result.warnings) context.warn(shown(warning));
    return;
  }
  watch(files.missing);
  for (const file of [...files.read, ...files.missing]) session.suspects.add(file);
  context.error(shown(result.error));
}
