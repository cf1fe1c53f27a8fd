// The places in a module's own source that its debug information gives its instructions: by `OpLine`, or by the
// `DebugLine` of NonSemantic.Shader.DebugInfo.

import { Spv } from '../../assembly/shared/spirv-grammar';
import { endsBlock, HEADER_WORDS } from '../../assembly/shared/spirv-tables';
import type { Span } from '../text/diagnostic';
import type { Locator } from '../text/lines';
import { stringAt } from './words';

type Place = Omit<Span, 'start' | 'end'>;

const NOWHERE: Place = { line: 0, column: 0 };
const [DEBUG_SOURCE, DEBUG_LINE, DEBUG_NO_LINE] = [35, 103, 104];

/** Offsets count words. */
export function locatorIn(words: Uint32Array): Locator {
  let places: Map<number, Place> | undefined;
  return {
    span(start, end) {
      places ??= findPlaces(words);
      return { start, end, ...(places.get(start) ?? NOWHERE) };
    },
  };
}

/** By the offset of each instruction that has one. */
function findPlaces(words: Uint32Array): Map<number, Place> {
  const places = new Map<number, Place>();
  /** By ID: the text of a string, of a source's name or of an imported set's, and the value of a constant. */
  const [texts, numbers] = [new Map<number, string | undefined>(), new Map<number, number>()];
  const placeIn = (source: number, line = 0, column = 0): Place => {
    const file = texts.get(source);
    return { line, column, ...(file && { file }) };
  };
  let place = NOWHERE;
  for (let at = HEADER_WORDS; words[at] >>> 16 > 0; at += words[at] >>> 16) {
    const opcode = words[at] & 0xffff;
    if (opcode === Spv.String || opcode === Spv.ExtInstImport)
      texts.set(words[at + 1], stringAt(words, at + 2, at + (words[at] >>> 16)));
    else if (opcode === Spv.Constant) numbers.set(words[at + 2], words[at + 3]);
    else if (opcode === Spv.Line) place = placeIn(words[at + 1], words[at + 2], words[at + 3]);
    else if (opcode === Spv.ExtInst && texts.get(words[at + 3])?.startsWith('NonSemantic.Shader.DebugInfo.')) {
      const [instruction, source, line, , column] = words.subarray(at + 4, at + 9);
      if (instruction === DEBUG_SOURCE) texts.set(words[at + 2], texts.get(source));
      if (instruction === DEBUG_LINE) place = placeIn(source, numbers.get(line), numbers.get(column));
      if (instruction === DEBUG_NO_LINE) place = NOWHERE;
    }
    if (place !== NOWHERE) places.set(at, place);
    if (opcode === Spv.NoLine || opcode === Spv.FunctionEnd || endsBlock(opcode)) place = NOWHERE;
  }
  return places;
}
