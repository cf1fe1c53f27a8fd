// For a target without input attachments, makes each a texture that is loaded where the fragment is.

import { clearAttribute } from '../ir/attributes';
import { before, converted, cursor, loaded, storeTo, useFlags } from '../ir/builder';
import { addGlobal, nextEntryPoint, stageOf } from '../ir/entry-points';
import { arrayOf } from '../ir/layout';
import { appendOperand, NONE, Node, next, operand, opOf, setOperand, setType, typeOf } from '../ir/nodes';
import {
  countOf,
  dimensionOf,
  elementOf,
  isAttachmentType,
  kindOf,
  pointerTo,
  textureFlagsOf,
  textureOf,
} from '../ir/type-table';
import { IDENTITY, swizzle } from '../ir/vectors';
import { Attribute, Builtin, Stage } from '../shared/attributes';
import { Op } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Kind, Space, TextureFlag, Type, vectorOf } from '../shared/types';
import { nameFrom } from '../support/names';
import { atStartOf, builtinValue } from './entry-code';

export function loadAttachments(): bool {
  const handles: Node[] = [];
  let pixel = NONE;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (isAttachmentType(typeOf(node))) handles.push(node);
    if (opOf(node) !== Op.TextureLoad || !isAttachmentType(typeOf(operand(node, 0)))) continue;
    if (pixel === NONE) pixel = declarePixel();
    before(node);
    useFlags(Flag.None);
    // Vulkan lets a shader ask for no offset but zero (VUID-StandaloneSpirv-SubpassData-04660).
    setOperand(node, 1, loaded(pixel));
  }
  for (let i = 0; i < handles.length; i++) {
    setType(handles[i], asTexture(typeOf(handles[i])));
    if (opOf(handles[i]) === Op.Global) clearAttribute(handles[i], Attribute.AttachmentIndex);
  }
  return handles.length > 0;
}

function asTexture(type: Type): Type {
  if (kindOf(type) === Kind.Array) return arrayOf(asTexture(elementOf(type)), countOf(type));
  return textureOf(elementOf(type), dimensionOf(type), textureFlagsOf(type) & ~TextureFlag.Attachment);
}

/** A private variable, since fragment entry points may share the code but each has a position of its own. */
function declarePixel(): Node {
  let pixel = NONE;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    if (stageOf(entry) !== Stage.Fragment) continue;
    if (pixel === NONE) pixel = addGlobal(entry, pointerTo(vectorOf(Type.I32, 2), Space.Private), nameFrom('pixel'));
    else appendOperand(entry, pixel);
    atStartOf(entry);
    const position = builtinValue(entry, Builtin.Position, vectorOf(Type.F32, 4));
    storeTo(pixel, converted(swizzle(cursor(), position, IDENTITY, 2), Type.I32));
  }
  return pixel;
}
