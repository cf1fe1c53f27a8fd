import { composite, elements, filled, resetConstants, scalarConstant, zeroOf } from '../../assembly/ir/constants';
import { addPhi, insertJump, insertMarker, passToNewPhi, phiCount, removePhi } from '../../assembly/ir/control-flow';
import { insertBinary, insertUnary, moveRange, remove, replace } from '../../assembly/ir/edit';
import { hasOneUse, isUsed, NONE, next, operand, operandCount, resetNodes, targetOf } from '../../assembly/ir/nodes';
import { Op } from '../../assembly/shared/ops';
import { Type, vectorOf } from '../../assembly/shared/types';
import { HashIndex, mixHash } from '../../assembly/support/hash-index';
import { List } from '../../assembly/support/list';
import { SideTable } from '../../assembly/support/side-table';

function int(value: i32): i32 {
  return scalarConstant(Type.I32, value);
}

beforeEach(() => {
  resetNodes();
  resetConstants();
});

describe('tables', () => {
  it('keeps a list through growth', () => {
    const list = new List();
    for (let i = 0; i < 1000; i++) list.push(i * 3);
    expect(list[7]).toBe(21);
    expect(list.pop()).toBe(2997);
    expect(list.length).toBe(999);
  });

  throws('an index past the end of a list', () => {
    new List().get(0);
  });

  it('reads unwritten and cleared rows of a side table as zero', () => {
    const table = new SideTable();
    table[3] = 5;
    table[100000] = 6;
    expect(table[3] + table[100000]).toBe(11);
    expect(table[4] + table[9999999]).toBe(0);
    table.clear();
    expect(table[3]).toBe(0);
  });

  it('shows the older entry of a hash again when the newer one is truncated away', () => {
    const index = new HashIndex();
    for (let id = 1; id <= 500; id++) index.add(id, mixHash(0, id % 250));
    expect(index.idAt(index.first(mixHash(0, 7)))).toBe(257);
    expect(index.idAt(index.next(index.first(mixHash(0, 7))))).toBe(7);
    index.truncate(250);
    expect(index.idAt(index.first(mixHash(0, 7)))).toBe(7);
    expect(index.first(mixHash(0, 999))).toBe(0);
  });
});

describe('nodes', () => {
  it('moves every use to a replacement, and frees the operands of what it replaces', () => {
    const old = insertUnary(NONE, Op.Negate, Type.I32, int(1));
    const user = insertBinary(NONE, Op.Add, Type.I32, old, old);
    replace(old, int(2));
    expect(operand(user, 0) === int(2) && operand(user, 1) === int(2)).toBe(true);
    expect(isUsed(int(1))).toBe(false);
    expect(next(NONE)).toBe(user);
    remove(user);
    expect(isUsed(int(2))).toBe(false);
  });

  it('moves a range', () => {
    const a = insertUnary(NONE, Op.Negate, Type.I32, int(1));
    const b = insertUnary(NONE, Op.Negate, Type.I32, int(2));
    const c = insertUnary(NONE, Op.Negate, Type.I32, int(3));
    moveRange(b, NONE, a);
    expect([next(NONE), next(b), next(c), next(a)]).toStrictEqual([b, c, a, NONE]);
  });

  it('keeps jumps in step with phis that come and go', () => {
    const end = insertMarker(NONE, Op.End, NONE);
    const first = insertJump(end, Op.Break, end);
    const second = insertJump(end, Op.Break, end);
    for (let i = 0; i < 9; i++) {
      addPhi(end, Type.I32, end);
      passToNewPhi(end, int(i));
    }
    removePhi(next(end));
    expect(phiCount(end)).toBe(8);
    expect(operandCount(first)).toBe(8);
    expect(operand(second, 0)).toBe(int(8));
    expect(targetOf(first)).toBe(end);
    remove(first);
    expect(hasOneUse(end)).toBe(true);
  });

  it('interns constants by type and value', () => {
    expect(int(1)).toBe(int(1));
    expect(int(1)).not.toBe(scalarConstant(Type.U32, 1));
    elements.push(int(0));
    elements.push(int(0));
    expect(composite(vectorOf(Type.I32, 2))).toBe(zeroOf(vectorOf(Type.I32, 2)));
    expect(filled(vectorOf(Type.I32, 3), 0)).not.toBe(zeroOf(vectorOf(Type.I32, 2)));
  });
});
