import { createUnplugin, type UnpluginInstance } from 'unplugin';
import { type Built, buildShader } from './build';
import { bundlerHooks, type Session } from './bundlers';
import { ShaderFiles, shortPath } from './files';
import type { Message } from './messages';
import type { PluginOptions } from './options';
import { ASSET_ID, parseRequest, SHADER_ID, splitId } from './request';

export type { PluginOptions, ShaderOptions } from './options';
export type { ShaderRequest } from './request';

type Plugins = Pick<UnpluginInstance<PluginOptions | undefined, false>, 'vite' | 'rollup' | 'webpack' | 'esbuild'>;

/** Lets a bundle import shaders. Call the member for your bundler, as in `sinter.vite()`. */
const sinter: Plugins = createUnplugin<PluginOptions | undefined, false>((options = {}, { framework }) => {
  const session: Session = { isProduction: false, suspects: new Set() };

  // unplugin hands esbuild a place without its text, which it would draw as an empty frame.
  const shown = (said: Message): Message => (framework === 'esbuild' ? { message: said.message } : said);

  function build(id: string, files: ShaderFiles): Built {
    try {
      const request = parseRequest(id);
      if (session.mayRead?.(request) === false) throw new Error("it is outside Vite's server.fs.allow");
      return buildShader(request, files, { ...options, minify: options.minify ?? session.isProduction });
    } catch (error) {
      return { error: { message: `${shortPath(splitId(id)[0])}: ${(error as Error).message}` } };
    }
  }

  return {
    name: 'sinter',
    enforce: 'pre',
    load: {
      filter: { id: { include: SHADER_ID, exclude: [/^\0/, ASSET_ID, ...(options.exclude ?? [])] } },
      handler(id) {
        const files = new ShaderFiles(options.includeDirs);
        const built = build(id, files);
        for (const file of files.read) this.addWatchFile(file);
        if ('module' in built) {
          for (const warning of built.warnings) this.warn(shown(warning));
          return { code: built.module, map: { mappings: '' }, moduleType: 'js' };
        }
        for (const file of files.missing) this.addWatchFile(file);
        for (const file of [...files.read, ...files.missing]) session.suspects.add(file);
        this.error(shown(built.error));
        // Only Rollup and Vite throw above. The others need a module, and one with both exports adds no errors.
        return 'export default undefined; export const reflection = undefined;';
      },
    },
    ...bundlerHooks(session),
  };
});

export default sinter;
