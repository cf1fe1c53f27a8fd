// The address of a sample of a cube.
import { apply, choose, fma, gathered, like, minus, negated, over, part, plus, scaled, times } from '../../ir/builder';
import { NONE, Node } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Type } from '../../shared/types';
import { Opcode } from '../shared/opcodes';
import { machine } from './build';

function ofDirection(opcode: Opcode, direction: Node): Node {
  return machine(opcode, Type.F32, part(direction, 0), part(direction, 1), part(direction, 2));
}

/** A cube is sampled by face, at coordinates from 1 to 2. */
export function pushCubeAddress(direction: Node, layer: Node, across: Node, down: Node): void {
  const major = ofDirection(Opcode.v_cubema_f32, direction);
  const scale = over(like(major, 1), apply(Op.Abs, major));
  const centre = like(major, 1.5);
  const s = times(ofDirection(Opcode.v_cubesc_f32, direction), scale);
  const u = plus(s, centre);
  const t = times(ofDirection(Opcode.v_cubetc_f32, direction), scale);
  const v = plus(t, centre);
  const face = ofDirection(Opcode.v_cubeid_f32, direction);
  if (down !== NONE) {
    pushCubeGradient(across, face, scale, s, t);
    pushCubeGradient(down, face, scale, s, t);
  }
  gathered.push(u);
  gathered.push(v);
  gathered.push(layer === NONE ? face : fma(layer, like(face, 8), face));
}

/** The quotient rule, with the axes that the face has. Faces are +x, -x, +y, -y, +z and -z. */
function pushCubeGradient(gradient: Node, face: Node, scale: Node, s: Node, t: Node): void {
  const x = part(gradient, 0);
  const y = part(gradient, 1);
  const z = part(gradient, 2);
  const isX = apply(Op.Less, face, like(face, 2));
  const isZ = apply(Op.GreaterEqual, face, like(face, 4));
  const sign = fma(apply(Op.Fract, scaled(face, 0.5)), like(face, -4), like(face, 1));
  const alongS = choose(isX, times(z, negated(sign)), choose(isZ, times(x, sign), x));
  const alongT = choose(apply(Op.Or, isX, isZ), negated(y), times(z, sign));
  const outwards = times(choose(isX, x, choose(isZ, z, y)), scaled(sign, 2));
  gathered.push(times(minus(alongS, times(outwards, s)), scale));
  gathered.push(times(minus(alongT, times(outwards, t)), scale));
}
