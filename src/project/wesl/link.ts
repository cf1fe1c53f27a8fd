// Links a WESL shader for one setting of its conditions and constants.
import type { SrcMap, UnboundRef, WeslAST } from 'wesl/core';
import type { FileDiagnostic } from '../../text/frame';
import { didYouMean } from '../../text/suggest';
import { spanAt } from '../diagnostics';
import { withoutComments, wordsIn } from '../kinds';
import type { WeslSettings } from '../settings';
import type { Traced } from '../traced';
import type { Modules, Wesl } from './modules';

export interface Linked {
  /** Absent if there are errors. */
  text?: Traced;
  errors: FileDiagnostic[];
  /** The names in `constants::` that have no value. */
  missingConstants: string[];
}

interface LinkError extends Error {
  weslLocation?: { file: string; offset: number; length: number };
}

/** How far the linker's map may be out, where it has only guessed the place of a word. */
const REACH = 40;

/** The same place in the nearest like word of the source. */
function aligned(output: string, offset: number, source: string, guess: number): number {
  const [before] = /\w*$/.exec(output.slice(Math.max(0, offset - REACH), offset)) as RegExpExecArray;
  const word = before + /^\w*/.exec(output.slice(offset, offset + REACH))?.[0];
  for (let distance = 0; distance < REACH; distance++)
    for (const at of [guess - distance, guess + distance])
      if (at >= before.length && at <= source.length && source.startsWith(word, at - before.length)) return at;
  return Math.min(guess, source.length);
}

/** The linker stops at its first error, so the names are bound once before, to find them all. */
export function link(wesl: Wesl, modules: Modules, { conditions, constants }: WeslSettings): Linked {
  const reached = new Set<WeslAST>();
  const given = wesl.createConstantsResolver(constants ?? {}, 'package');
  const resolver = {
    resolveModule(path: string) {
      const tree = path === 'constants' ? given?.resolveModule(path) : modules.resolveModule(path);
      if (tree) reached.add(tree);
      return tree;
    },
  };
  const own = modules.texts.get(modules.main) as Traced;
  const rootAst = resolver.resolveModule(modules.main) as WeslAST;
  const { unbound = [] } = wesl.bindIdents({ rootAst, resolver, conditions, accumulateUnbound: true, lenient: true });
  const errorAt = (module: string, start: number, end: number, code: string, message: string): FileDiagnostic => {
    const text = modules.texts.get(module);
    return {
      severity: 'error',
      code,
      message,
      ...spanAt(text?.placeAt(start) ?? own.placeAt(0), text ? end - start : 0),
    };
  };

  function explain({ path, srcModule, start, end }: UnboundRef): FileDiagnostic {
    const { modulePath, src } = srcModule;
    const [from, name] = [path.slice(0, -1).join('::'), path[path.length - 1]];
    const suggesting = (error: FileDiagnostic, text: string) => {
      const help = didYouMean(name, [...new Set(wordsIn(withoutComments(text)))]);
      return help ? { ...error, help } : error;
    };
    if (!from) return suggesting(errorAt(modulePath, start, end, 'unknown-name', `'${name}' is not declared`), src);
    if (from === 'constants') {
      const help = "give it in the 'wesl' setting, under constants";
      return { ...errorAt(modulePath, start, end, 'unknown-name', `'constants::${name}' has no value`), help };
    }
    // The fault is in the import, if the name came by one.
    const [first] = src.slice(start, end).split('::');
    const statement = modules
      .resolveModule(modulePath)
      ?.moduleElem.decls.filter((decl) => decl.kind === 'import')
      .find((decl) => wordsIn(src.slice(decl.start, decl.end)).includes(first));
    const at = statement ? statement.start + src.slice(statement.start).search(new RegExp(`\\b${first}\\b`)) : start;
    const module = modules.resolveModule(wesl.resolveModulePath(path.slice(0, -1), modulePath.split('::')).join('::'));
    const [code, message] = module
      ? ['unknown-name', `'${name}' is not declared in ${from}`]
      : ['invalid-include', `cannot find the module '${from}'`];
    const isAtImport = statement && (!module || first === src.slice(start, end));
    const error = isAtImport
      ? errorAt(modulePath, at, at + first.length, code, message)
      : errorAt(modulePath, start, end, code, message);
    return module ? suggesting(error, module.srcModule.src) : error;
  }

  const malformed = [...reached].flatMap(({ srcModule, diagnostics }) =>
    diagnostics
      .filter(({ severity }) => severity === 'error')
      .map(({ start, end, message }) => errorAt(srcModule.modulePath, start, end, 'syntax', message)),
  );
  const found = malformed.length > 0 ? malformed : unbound.map(explain);
  const errors = [...new Map(found.map((error) => [`${error.file?.name}:${error.span.start}`, error])).values()];
  const missingConstants = [...new Set(unbound.flatMap(({ path }) => (path[0] === 'constants' ? path.slice(1) : [])))];
  if (errors.length > 0) return { errors, missingConstants };

  // The linker prints what it throws. Its log is off until this turn of the event loop is over.
  void wesl.withLoggerAsync(
    () => {},
    async () => {},
  );
  let map: SrcMap;
  try {
    map = wesl.linkRegistry({ resolver, rootModuleName: modules.main, conditions });
  } catch (error) {
    const { message, weslLocation = { file: modules.main, offset: 0, length: 0 } } = error as LinkError;
    const { file, offset, length } = weslLocation;
    return {
      errors: [
        errorAt(
          file,
          offset,
          offset + length,
          'unsupported',
          `wesl cannot link this: ${message.replace(/ in file: .*/, '')}`,
        ),
      ],
      missingConstants,
    };
  }
  const placeAt = (offset: number) => {
    const { src, position } = map.destToSrc(offset);
    const text = modules.texts.get(src.path ?? '');
    return text ? text.placeAt(aligned(map.dest.text, offset, text.text, position)) : own.placeAt(0);
  };
  return { text: { text: map.dest.text, placeAt }, errors, missingConstants };
}
