// Links a WESL shader for one setting of its conditions and constants.
import type { SrcMap, UnboundRef, WeslAST } from 'wesl/core';
import type { FileDiagnostic } from '../../text/frame';
import { oneAtEachPlace } from '../diagnostics';
import type { WeslSettings } from '../settings';
import type { Traced } from '../traced';
import type { Modules } from './modules';
import { readingsOf, type Wesl } from './names';
import { explain } from './undeclared';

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
  const reading = (use: UnboundRef) => {
    const readings = readingsOf(use, resolver.resolveModule(use.srcModule.modulePath) as WeslAST);
    return readings.find(({ path }) => path.join() === use.path.join()) ?? use;
  };

  const malformed = [...reached].flatMap(({ srcModule, diagnostics }) =>
    diagnostics
      .filter(({ severity }) => severity === 'error')
      .map(({ start, end, message }) => modules.errorAt(srcModule.modulePath, start, end, 'syntax', message)),
  );
  const errors = oneAtEachPlace(
    malformed.length > 0 ? malformed : unbound.map((use) => explain(reading(use), modules)),
  );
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
    const reason = `wesl cannot link this: ${message.replace(/ in file: .*/, '')}`;
    return { errors: [modules.errorAt(file, offset, offset + length, 'unsupported', reason)], missingConstants };
  }
  const placeAt = (offset: number) => {
    const { src, position } = map.destToSrc(offset);
    const text = modules.texts.get(src.path ?? '');
    return text ? text.placeAt(aligned(map.dest.text, offset, text.text, position)) : own.placeAt(0);
  };
  return { text: { text: map.dest.text, placeAt }, errors, missingConstants };
}
