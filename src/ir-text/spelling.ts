// The words that the printer and the parser of the text form share.
import { Op } from '../../assembly/shared/ops';
import { Flag } from '../../assembly/shared/stream';
import { Access, Space } from '../../assembly/shared/types';
import type { Attributes } from '../ir/attributes';
import { BUILTIN_NAMES, DEPTH_MODE_NAMES, INTERPOLATION_NAMES, SAMPLING_NAMES, STAGE_NAMES } from '../ir/enum-names';

export const COMPONENTS = 'xyzw';

/** A struct of such a name would be read as something else. */
export const RESERVED =
  /^(true|false|undef|void|bool|[iuf]32|f16|array|ptr|atomic|(vec|mat)\d.*|sampler.*|texture_.*)$/;

/** Each flag's name, its bits, and the field that they lie in. */
export const FLAGS: readonly (readonly [string, Flag, Flag])[] = [
  ['mediump', Flag.Mediump, Flag.Mediump],
  ['lowp', Flag.Lowp, Flag.Lowp],
  ['unguarded', Flag.Unguarded, Flag.Unguarded],
  ['exact', Flag.Exact, Flag.Exact],
  ['filterWarning', Flag.FilterWarning, Flag.Filter],
  ['filterInfo', Flag.FilterInfo, Flag.Filter],
  ['filterOff', Flag.FilterOff, Flag.Filter],
  ['expand', Flag.Expand, Flag.Expand],
  ['dontExpand', Flag.DontExpand, Flag.DontExpand],
  ['strict', Flag.Strict, Flag.Strict],
];

/** The attributes whose values are words. */
export const ATTRIBUTE_WORDS: Partial<Record<keyof Attributes, readonly string[]>> = {
  builtin: BUILTIN_NAMES,
  interpolation: INTERPOLATION_NAMES,
  sampling: SAMPLING_NAMES,
  depthMode: DEPTH_MODE_NAMES,
  stage: STAGE_NAMES,
  layout: ['std140', 'std430'],
  precision: ['highp', 'mediump', 'lowp'],
};

export const isBare = (key: keyof Attributes): boolean =>
  key === 'invariant' || key === 'rowMajor' || key === 'mustUse' || key === 'parameter' || key === 'allTargets';

export function defaultAccess(space: Space): Access {
  const isReadOnly = [Space.Uniform, Space.Storage, Space.Immediate, Space.Input].includes(space);
  return isReadOnly ? Access.Read : Access.ReadWrite;
}

/** The terminator that running off the end of an arm amounts to. */
export function fallThroughOf(arm: Op): Op {
  switch (arm) {
    case Op.Function:
      return Op.Return;
    case Op.If:
    case Op.Else:
      return Op.Exit;
    case Op.Loop:
      return Op.Continue;
    case Op.Continuing:
      return Op.Repeat;
    default:
      return Op.Break;
  }
}
