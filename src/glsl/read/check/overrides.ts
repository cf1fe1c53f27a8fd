// Specialisation constants, which become overrides.
import { Op } from '../../../../assembly/shared/ops';
import { isScalar, Type } from '../../../../assembly/shared/types';
import { fit } from '../../../constants/value';
import { floatToBits } from '../../../ir/node';
import { didYouMean } from '../../../text/suggest';
import { type Node, Phase, type Variable } from '../program';
import type { Checker } from './checker';
import { defineVariable } from './declarations';
import { convert } from './values';

export function defineOverride(c: Checker, variable: Variable, id: number, initial: Node): void {
  const { tape } = c;
  const { name, type } = variable;
  if (!isScalar(type) || tape.folded(initial) === undefined)
    c.fail('invalid-declaration', 'a specialisation constant must be a scalar with a constant value');
  const twin = c.overrides.get(id);
  if (twin) {
    if (!c.workgroupSize.includes(twin.node)) c.fail('invalid-qualifier', `constant_id ${id} is used twice`);
    // The workgroup's size named the ID first, and this is another name for it.
    defineVariable(c, variable, convert(c, c.load(twin.node), type), true);
    return;
  }
  const { overrides = {} } = c.options;
  const key = [name, `${id}`].find((candidate) => Object.hasOwn(overrides, candidate));
  const value = key === undefined ? (tape.folded(initial) as number) : givenValue(c, variable, Number(overrides[key]));
  variable.attributes =
    key === undefined ? { id } : { id, value: (type === Type.F32 ? floatToBits(value) : value) >>> 0 };
  c.overrides.set(id, c.define(variable, Op.Override, initial));
  tape.setPhase(variable.node, Phase.Override);
  tape.values[variable.node] = value;
}

function givenValue(c: Checker, { name, type }: Variable, given: number): number {
  const value = type === Type.Bool ? +(given !== 0) : type === Type.F32 ? Math.fround(given) : Math.trunc(given);
  if (!Number.isFinite(value) || fit(type, value) !== value)
    c.fail('invalid-override', `${given} is no value for '${name}'`);
  return value;
}

export function checkOverrideKeys(c: Checker): void {
  const keys = [...c.overrides].flatMap(([id, { name }]) => [name, `${id}`]);
  for (const key of Object.keys(c.options.overrides ?? {})) {
    if (!keys.includes(key))
      c.only(0).error('invalid-override', `there is no specialisation constant '${key}'`, {
        help: didYouMean(key, keys),
      });
  }
}
