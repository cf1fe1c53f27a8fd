// The hook that turns the import of a shader into a module, in every bundler.
import type { UnpluginContextMeta, UnpluginOptions } from 'unplugin';
import { type Built, buildShader } from './build';
import { ShaderFiles, shortPath } from './files';
import type { Message } from './messages';
import { optionsFor } from './options';
import { ASSET_ID, parseRequest, SHADER_ID, splitId } from './request';
import type { Session } from './session';

export function loadHook(session: Session, { framework }: UnpluginContextMeta): UnpluginOptions['load'] {
  const { exclude = [], includeDirs } = session.options;
  // unplugin hands esbuild a place without its text, which it would draw as an empty frame.
  const shown = (said: Message): Message => (framework === 'esbuild' ? { message: said.message } : said);
  return {
    filter: { id: { include: SHADER_ID, exclude: [/^\0/, ASSET_ID, ...exclude] } },
    handler(id, rollup?: { attributes?: { type?: string } }) {
      // `with { type: 'text' }` asks for the file itself.
      if (rollup?.attributes?.type) return undefined;
      const files = new ShaderFiles(includeDirs);
      const built = build(id, files, session, this);
      for (const file of files.read) this.addWatchFile(file);
      const native = this.getNativeBuildContext?.();
      // A file that appears where an include was first looked for has to outdate webpack's cache.
      if (native?.framework === 'webpack')
        for (const file of files.missing) native.loaderContext?.addMissingDependency(file);
      if ('module' in built) {
        session.loaded.add(id);
        for (const warning of built.warnings) this.warn(shown(warning));
        return { code: built.module, map: { mappings: '' }, moduleType: 'js' };
      }
      for (const file of files.missing) this.addWatchFile(file);
      for (const file of [...files.read, ...files.missing]) session.suspects.add(file);
      this.error(shown(built.error));
      // Only Rollup and Vite throw above. The others need a module, and one with both exports adds no errors.
      return 'export default undefined; export const reflection = undefined;';
    },
  };
}

function build(id: string, files: ShaderFiles, session: Session, context: object): Built {
  try {
    const request = parseRequest(id);
    if (session.mayRead?.(request, context) === false) throw new Error("it is outside Vite's server.fs.allow");
    return buildShader(request, files, optionsFor(request, session.options, session.isProduction));
  } catch (cause) {
    const message = `${shortPath(splitId(id)[0])}: ${(cause as Error).message}`;
    if (cause instanceof TypeError) throw new TypeError(message, { cause });
    return { error: { message } };
  }
}
