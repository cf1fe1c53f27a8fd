// What a struct says of its members holds by whatever path an address leads to them.
import { describe, expect, it } from 'vitest';
import { Decoration, Spv } from '../../assembly/shared/spirv-grammar';
import { MemoryAccess } from '../../assembly/shared/spirv-tables';
import { compile } from '../../src/entries';
import { loadingBy, PATHS } from '../support/addresses.js';
import { operandsOf } from '../support/assemble.js';

const again = (words, optimize) => compile(words, { from: 'spirv', optimize, verify: true }).code;
const alignedLoadIn = (words) => operandsOf(words, Spv.Load).find(([, , , mask]) => mask & MemoryAccess.Aligned);

/** Whether the load's chain starts by choosing a coherent member. */
function loadsCoherently(words) {
  const definition = (op, id, place = 1) => operandsOf(words, op).find((operands) => operands[place] === id);
  const [, , base, index] = definition(Spv.AccessChain, alignedLoadIn(words)[2]) ?? [];
  if (!base) return false;
  const [, , struct] = definition(Spv.TypePointer, definition(Spv.Bitcast, base)[0], 0);
  return operandsOf(words, Spv.MemberDecorate).some(
    ([owner, member, kind]) =>
      owner === struct && kind === Decoration.Coherent && member === definition(Spv.Constant, index)[2],
  );
}

describe.each(Object.entries(PATHS))('memory that is reached by %s', (_, path) => {
  it.each(['none', 'speed'])('is coherent at %s only if it was, and stays so', (level) => {
    const once = again(loadingBy(path, 'Coherent'), level);
    expect([once, again(once, level), again(loadingBy(path), level)].map(loadsCoherently)).toEqual([true, true, false]);
  });

  it('is volatile only if it was', () => {
    const masks = ['Volatile', undefined].map((decoration) => alignedLoadIn(again(loadingBy(path, decoration)))[3]);
    expect(masks).toEqual([MemoryAccess.Volatile | MemoryAccess.Aligned, MemoryAccess.Aligned]);
  });
});
