// The hook that turns the import of a shader into a module, in every bundler.
import { dirname } from 'node:path';
import type { UnpluginContextMeta, UnpluginOptions } from 'unplugin';
import { Files, folderWith, shortPath } from '../project/files';
import type { Settings } from '../project/settings';
import { declarationOf, declarationPathOf, writeDeclaration } from '../project/typings/declaration';
import { type Built, buildShader } from './build';
import { leaveToOthers } from './bundlers/webpack';
import { listOf, optionsFor, type Patterns, settingsOf } from './options';
import { report } from './report';
import { ASSET_ID, parseRequest, SHADER_ID, splitId } from './request';
import { configFor, type Session } from './session';

/** A bundler matches a glob against the whole ID, and a query may hold a path. */
const withAnyQuery = (patterns?: Patterns) =>
  listOf(patterns).flatMap<string | RegExp>((each) =>
    typeof each === 'string' ? [each, `${each}[?]*`, `${each}[?]*/**`] : [each],
  );

export function loadHook(session: Session, meta: UnpluginContextMeta): UnpluginOptions['load'] {
  const { include = SHADER_ID, exclude } = session.options;
  return {
    filter: { id: { include: withAnyQuery(include), exclude: [/^\0/, ASSET_ID, ...withAnyQuery(exclude)] } },
    async handler(id, rollup?: { attributes?: { type?: string } }) {
      // `with { type: 'text' }` asks for the file itself.
      if (rollup?.attributes?.type) return undefined;
      const files = new Files();
      const built = await build(id, files, session, this);
      report(this, built ?? { warnings: [] }, files, session, meta);
      if (!built) return leaveToOthers(this);
      // Only Rollup and Vite have thrown for an error. The others need a module, and one with both exports adds no errors.
      if ('error' in built) return 'export default undefined; export const reflection = undefined;';
      session.loaded.add(id);
      return { code: built.module, map: { mappings: '' }, moduleType: 'js' };
    },
  };
}

/** Gives nothing for a file that the config excludes. */
async function build(id: string, files: Files, session: Session, context: object): Promise<Built | undefined> {
  const [file] = splitId(id);
  try {
    const request = parseRequest(id);
    if (session.mayRead?.(request, context) === false) throw new Error("it is outside Vite's server.fs.allow");
    const config = await configFor(file, session, files);
    if (config.isExcluded) return undefined;
    const settings = settingsOf(config, session.options, request);
    const built = await buildShader(request, settings, optionsFor(request, settings, session.isProduction), files);
    if ('error' in built || !wantsDeclaration(id, settings)) return built;
    try {
      writeDeclaration(declarationPathOf(file), declarationOf(built.exports, request.to === 'spirv'));
    } catch (cause) {
      // Such as in a checkout that is read-only. The bundle is right all the same.
      built.warnings.push({
        message: `cannot write the declaration of ${shortPath(file)}: ${(cause as Error).message}`,
      });
    }
    return built;
  } catch (cause) {
    const message = `${shortPath(file)}: ${(cause as Error).message}`;
    if (cause instanceof TypeError) throw new TypeError(message, { cause });
    return { error: { message } };
  }
}

/** The declaration is that of the file's plain import. */
function wantsDeclaration(id: string, { types }: Settings): boolean {
  const [file, query] = splitId(id);
  if (query || file.split(/[\\/]/).includes('node_modules')) return false;
  return types ?? folderWith('tsconfig.json', dirname(file)) !== undefined;
}
