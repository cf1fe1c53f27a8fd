// Specialisation constants, which become overrides.
import { Op } from '../../../../assembly/shared/ops';
import { isInteger, isScalar, Type } from '../../../../assembly/shared/types';
import { fit } from '../../../constants/value';
import { floatToBits } from '../../../ir/node';
import { didYouMean } from '../../../text/suggest';
import { type Node, Phase, type Variable } from '../program';
import type { Checker } from './checker';

/** A workgroup's size may share its ID with a constant. Each then keeps its own default, and a value sets both. */
export function defineOverride(c: Checker, variable: Variable, id: number, initial: Node, isSize = false): void {
  const { tape } = c;
  if (!isScalar(variable.type) || tape.folded(initial) === undefined)
    c.fail('invalid-declaration', 'a specialisation constant must be a scalar with a constant value');
  const twins = c.overrides.filter(({ attributes }) => attributes.id === id);
  if (!isSize && twins.some(({ node }) => !c.workgroupSize.includes(node)))
    c.fail('invalid-qualifier', `constant_id ${id} is used twice`);
  const sharers = [...twins, variable];
  if (twins.length > 0 && !sharers.every(({ type }) => isInteger(type)))
    c.fail('type-mismatch', "a workgroup's size must be an integer");
  variable.attributes = { id };
  c.overrides.push(c.define(variable, Op.Override, initial));
  tape.setPhase(variable.node, Phase.Override);
  tape.values[variable.node] = tape.folded(initial);

  const { overrides = {} } = c.options;
  const key = [...sharers.map(({ name }) => name), `${id}`].find((candidate) => Object.hasOwn(overrides, candidate));
  for (const sharer of key === undefined ? [] : sharers) {
    const value = givenValue(c, sharer, Number(overrides[key as string]));
    sharer.attributes = { id, value: (sharer.type === Type.F32 ? floatToBits(value) : value) >>> 0 };
    tape.values[sharer.node] = value;
  }
}

function givenValue(c: Checker, { name, type }: Variable, given: number): number {
  const value = type === Type.Bool ? +(given !== 0) : type === Type.F32 ? Math.fround(given) : Math.trunc(given);
  if (!Number.isFinite(value) || fit(type, value) !== value)
    c.fail('invalid-override', `${given} is no value for '${name}'`);
  return value;
}

export function checkOverrideKeys(c: Checker): void {
  const keys = c.overrides.flatMap(({ name, attributes }) => [name, `${attributes.id}`]);
  for (const key of Object.keys(c.options.overrides ?? {})) {
    if (!keys.includes(key))
      c.only(0).error('invalid-override', `there is no specialisation constant '${key}'`, {
        help: didYouMean(key, keys),
      });
  }
}
