// The functions of matrices that GLSL and SPIR-V have, and WGSL lacks.
import { apply, assemble, gathered, like, negated, over, times } from '../../ir/builder';
import { Node, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { columnOf, columnsOf, lanesOf, matrixOf, scalarOf, Type } from '../../shared/types';
import { laneOf } from './lanes';

export function outerProduct(type: Type, column: Node, row: Node): Node {
  for (let i = 0; i < columnsOf(type); i++) gathered.push(times(column, laneOf(row, i)));
  return assemble(type);
}

/** The adjugate, which is the transpose of the cofactors, over the determinant. */
export function inverse(_op: Op, matrix: Node, _y: Node, _z: Node, _w: Node): Node {
  const type = typeOf(matrix);
  for (let column = 0; column < columnsOf(type); column++) {
    for (let row = 0; row < lanesOf(type); row++) {
      const minor = minorOf(matrix, row, column);
      gathered.push((column + row) & 1 ? negated(minor) : minor);
    }
    gathered.push(assemble(columnOf(type)));
  }
  const adjugate = assemble(type);
  return times(adjugate, over(like(matrix, 1), apply(Op.Determinant, matrix)));
}

/** The determinant of what is left without one column and one row. */
function minorOf(matrix: Node, column: i32, row: i32): Node {
  const size = columnsOf(typeOf(matrix)) - 1;
  const smaller = matrixOf(scalarOf(typeOf(matrix)), size, size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) gathered.push(laneOf(laneOf(matrix, i + i32(i >= column)), j + i32(j >= row)));
    gathered.push(assemble(columnOf(smaller)));
  }
  return size === 1 ? gathered.pop() : apply(Op.Determinant, assemble(smaller));
}
