// A texture's size is unsigned in the IR and signed in GLSL. Most users convert it anyway, so the conversion that makes
// up the difference moves down past swizzles, and joins theirs.

import { after, emitBlank } from '../ir/builder';
import { remove, replace, replaceUses } from '../ir/edit';
import { isUsed, NONE, Node, next, operand, opOf, previous, setOperand, setType, typeOf } from '../ir/nodes';
import { Op } from '../shared/ops';
import { scalarOf, Type, withScalar } from '../shared/types';
import { SideTable } from '../support/side-table';

/** The conversions that this has made. */
const isBridge = new SideTable();

export function signTextureSizes(): bool {
  let progress = false;
  isBridge.clear();
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    const op = opOf(node);
    if (op === Op.TextureDimensions || op === Op.TextureNumLayers) {
      if (scalarOf(typeOf(node)) !== Type.U32) continue;
      makeSigned(node);
      progress = true;
    } else if ((op === Op.Extract || op === Op.Swizzle || op === Op.Convert) && isBridge[operand(node, 0)]) {
      const signed = operand(operand(node, 0), 0);
      setOperand(node, 0, signed);
      if (op !== Op.Convert) makeSigned(node);
      else if (typeOf(node) === typeOf(signed)) replace(node, signed);
    }
  }
  for (let node = previous(NONE); progress && node !== NONE; node = previous(node))
    if (isBridge[node] && !isUsed(node)) remove(node);
  return progress;
}

function makeSigned(node: Node): void {
  after(node);
  const bridge = emitBlank(Op.Convert, typeOf(node), 1);
  replaceUses(node, bridge);
  setOperand(bridge, 0, node);
  setType(node, withScalar(typeOf(node), Type.I32));
  isBridge[bridge] = 1;
}
