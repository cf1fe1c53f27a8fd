// What a shader has of one name, for a rename that looks beyond the shader that it starts in.
import { stageOf } from '../glsl/stage';
import { hasEntryPoint } from '../project/kinds';
import type { CheckOptions } from '../text/source-options';
import type { Mentions } from './answers';
import type { Places } from './places';
import { usesNamed } from './rename';
import type { Index, Named } from './symbols';
import { lineStart, previousMark, wordAround } from './text';

function endOfVarying({ kind, isGlobal, declaration }: Named, options: CheckOptions): 'in' | 'out' | undefined {
  if (options.from !== 'glsl' || kind !== 'variable' || !isGlobal || /\blocation ?=/.test(declaration))
    return undefined;
  const end = stageOf(options) === 'vertex' ? 'out' : 'in';
  return new RegExp(`\\b(varying|${end}) `).test(declaration) ? end : undefined;
}

/** Whether a type stands before a word. The declarations in the arms of GLSL that are left out have no symbols. */
function followsType(code: string, start: number): boolean {
  const before = wordAround(code, previousMark(code, start) + 1);
  const word = code.slice(before.start, Math.min(before.end, start));
  return !/^(|\d.*|return|else|case|do)$/.test(word) && /^[ \t]+$/.test(code.slice(before.end, start));
}

function declaresVarying(code: string, start: number): boolean {
  const before = code.slice(lineStart(code, start), start);
  return /(^|;)[\w \t]*\b(varying|in|out)[ \t][\w \t,]*$/.test(before) && /^[^(){}]*;/.test(code.slice(start));
}

export function mentionsIn(index: Index, places: Places, name: string, options: CheckOptions): Mentions {
  const { code } = index;
  const language = options.from === 'glsl' ? 'glsl' : 'wgsl';
  const uses = usesNamed(index, name);
  const known = uses.flatMap((use) => {
    const { kind, isGlobal } = use.symbol;
    const [location, isMember] = [places.locateWord(use), kind === 'member'];
    const varying = endOfVarying(use.symbol, options);
    return location ? { ...location, isMember, isLocal: !isGlobal && !isMember, varying } : [];
  });

  const resolved = new Set(uses.map(({ start }) => start));
  const words = code.matchAll(
    new RegExp(`${name}(?!\\p{XID_Continue})(?<!(?:\\p{XID_Continue}|#\\s*include.*)${name})`, 'gu'),
  );
  const strays = Array.from(words, ({ index }) => index).filter((start) => !resolved.has(start));
  const isDeclared = language === 'glsl' && strays.some((start) => followsType(code, start));
  const unknown = (isDeclared ? [] : strays).flatMap((start) => {
    const location = places.locateWord({ start, end: start + name.length });
    return location ? { ...location, isMember: code[previousMark(code, start)] === '.' } : [];
  });
  const hidden = isDeclared ? strays.find((start) => declaresVarying(code, start)) : undefined;
  const hiddenVarying = hidden === undefined ? undefined : places.locate({ start: hidden, end: hidden + name.length });
  return { known, unknown, hiddenVarying, isPiece: !hasEntryPoint(code, language) };
}
