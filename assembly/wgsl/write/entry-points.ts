// What an entry point says beyond its function: its stage, and the bindings that it has to go on using.
import { STAGES } from '../../../build/generated/wgsl-spellings';
import { declared } from '../../ir/attributes';
import { nextMarker } from '../../ir/control-flow';
import { immediateOf, is, NONE, Node, next, operand, operandCount, opOf } from '../../ir/nodes';
import { Attribute, Stage } from '../../shared/attributes';
import { Op, Trait } from '../../shared/ops';
import { Setting } from '../../shared/settings';
import { EntryOperand } from '../../shared/stream';
import { List } from '../../support/list';
import { isSet } from '../../support/settings';
import { SideTable } from '../../support/side-table';
import { wordAt } from '../../text/literals';
import { isCompact, put, putGap, putName, putSpaced, startLine } from '../../text/output';
import { isLive } from '../../text/plan/facts';
import { Typing } from './constants';
import { Extension, needExtension } from './directives';
import { putValue } from './expressions';
import { isBinding } from './host-names';
import { Precedence } from './operators';

export function putStage(entryPoint: Node): void {
  const stage: Stage = declared(entryPoint, Attribute.Stage);
  put('@');
  putName(wordAt(STAGES, stage));
  if (stage === Stage.Compute) {
    let last: i32 = EntryOperand.SizeZ;
    while (last > EntryOperand.SizeX && isDefaultSize(operand(entryPoint, last))) last--;
    putSizes(' @workgroup_size(', entryPoint, EntryOperand.SizeX, last);
  }
  if (operand(entryPoint, EntryOperand.SubgroupSize) !== NONE) {
    putSizes(' @subgroup_size(', entryPoint, EntryOperand.SubgroupSize, EntryOperand.SubgroupSize);
    needExtension(Extension.Subgroups);
    needExtension(Extension.SubgroupSizeControl);
  }
  if (isCompact()) putGap();
  startLine();
}

function isDefaultSize(size: Node): bool {
  return size === NONE || (isCompact() && opOf(size) === Op.Const && immediateOf(size) === 1);
}

function putSizes(opening: string, entryPoint: Node, first: i32, last: i32): void {
  for (let i = first; i <= last; i++) {
    putSpaced(i === first ? opening : ', ');
    if (operand(entryPoint, i) === NONE) put('1');
    else putValue(operand(entryPoint, i), Precedence.Bitwise, Typing.AnyInteger);
  }
  put(')');
}

const isReached = new SideTable();
const pending = new List();

/** For `layout: 'auto'`: the bindings that the source uses through the entry point, and the code no longer does. */
export function putLostBindings(entryPoint: Node): void {
  if (isSet(Setting.DropUnusedBindings)) return;
  isReached.clear();
  pending.clear();
  pending.push(operand(entryPoint, EntryOperand.Function));
  while (pending.length > 0) reachFrom(pending.pop());
  for (let i: i32 = EntryOperand.FirstGlobal; i < operandCount(entryPoint); i++) {
    const global = operand(entryPoint, i);
    if (isReached[global] || opOf(global) !== Op.Global || !isBinding(global)) continue;
    startLine();
    putSpaced('_ = ');
    putValue(global);
    put(';');
  }
}

/** Marks the globals and functions that a function's text names. */
function reachFrom(fn: Node): void {
  for (let node = next(fn); node !== nextMarker(fn); node = next(node)) {
    if (!isLive(node)) continue;
    for (let i = 0; i < operandCount(node); i++) {
      const value = operand(node, i);
      if (!is(value, Trait.Declaration) || isReached[value]) continue;
      isReached[value] = 1;
      if (opOf(value) === Op.Function) pending.push(value);
    }
  }
}
