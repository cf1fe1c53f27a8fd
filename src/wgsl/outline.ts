// Decodes the outline that the checker gives: see `OutlineRow` in assembly/shared/wgsl-request.ts.

import { OUTLINE_ROW_WORDS, OutlineRow } from '../../assembly/shared/wgsl-request';
import type { BaseCore } from '../core/base';
import { scalarFromBits } from '../ir/node';
import type { Declared, EntryPoint, Outline, Override } from '../ir/outline';
import { decodeTables } from '../ir/stream';

export function outlineIn(core: BaseCore): Outline {
  const rows = core.wordsOf(core.call('outlineWgsl')).slice();
  const { types, sets, strings } = decodeTables(core.tables());
  const outline: Outline = { types, globals: [], overrides: [], entryPoints: [] };
  /** The globals and overrides. */
  const numbered: Declared[] = [];
  /** By entry point, the numbers of those that it uses. */
  const uses: number[][] = [];
  let entryPoint!: EntryPoint;
  let override!: Override;
  for (let at = 0, axis = 0; at < rows.length; at += OUTLINE_ROW_WORDS) {
    const a = rows[at + 1];
    const b = rows[at + 2];
    const declared = (): Declared => ({ name: strings[a], type: b, attributes: sets[rows[at + 3]] });
    switch (rows[at]) {
      case OutlineRow.Global:
        outline.globals.push(numbered[numbered.push(declared()) - 1]);
        break;
      case OutlineRow.Override:
        override = { ...declared(), hasDefault: false, constant: undefined };
        numbered.push(override);
        outline.overrides.push(override);
        break;
      case OutlineRow.Default:
        override.hasDefault = true;
        if (a) override.constant = scalarFromBits(override.type, b);
        break;
      case OutlineRow.EntryPoint:
        entryPoint = {
          name: strings[a],
          stage: b,
          workgroupSize: [1, 1, 1],
          inputs: [],
          outputs: [],
          globals: [],
          overrides: [],
          pairs: [],
        };
        outline.entryPoints.push(entryPoint);
        uses.push([]);
        axis = 0;
        break;
      case OutlineRow.Input:
        entryPoint.inputs.push(declared());
        break;
      case OutlineRow.Output:
        entryPoint.outputs.push(declared());
        break;
      case OutlineRow.Use:
        uses[uses.length - 1].push(a);
        break;
      case OutlineRow.Size:
        entryPoint.workgroupSize[axis++] = a >>> 0 || ((numbered[b] as Override | undefined) ?? null);
        break;
      default:
        entryPoint.pairs.push({ texture: numbered[a], sampler: numbered[b] });
    }
  }
  outline.entryPoints.forEach(({ globals, overrides }, i) => {
    for (const number of uses[i].sort((a, b) => a - b)) {
      const used = numbered[number];
      ('hasDefault' in used ? overrides : globals).push(used as Override);
    }
  });
  return outline;
}
