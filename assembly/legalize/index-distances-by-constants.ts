// `gl_ClipDistance` and `gl_CullDistance` have no length until a shader redeclares them, or indexes them only with
// constants (EXT_clip_cull_distance, on which WEBGL_clip_cull_distance rests). A redeclaration has to match that of the
// other stage, which may be compiled apart. So code that uses them in any other way gets a private array instead, which
// `main` copies an element at a time.

import { soleEntryPoint } from '../analysis/glsl-interface';
import { pointeeOf, stepIndex } from '../analysis/memory';
import { declared } from '../ir/attributes';
import { before, declaration, imitate, loaded, pointerToPart, storeTo } from '../ir/builder';
import { bodyOf, nextAtModuleLevel, nextMarker } from '../ir/control-flow';
import { firstUse, NONE, Node, next, nextUse, operand, opOf, setType, setUse, typeOf, userOf } from '../ir/nodes';
import { countOf, pointerTo, spaceOf } from '../ir/type-table';
import { Attribute, Builtin } from '../shared/attributes';
import { Op } from '../shared/ops';
import { EntryOperand } from '../shared/stream';
import { Space } from '../shared/types';
import { nameFrom } from '../support/names';

export function indexDistancesByConstants(): bool {
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    const builtin = opOf(node) === Op.Global ? declared(node, Attribute.Builtin) : -1;
    if ((builtin !== Builtin.ClipDistances && builtin !== Builtin.CullDistances) || hasOnlyFixedIndices(node)) continue;
    copyThrough(node, standInFor(node));
    progress = true;
  }
  return progress;
}

function hasOnlyFixedIndices(distances: Node): bool {
  for (let use = firstUse(distances); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (opOf(user) !== Op.EntryPoint && (opOf(user) !== Op.Element || stepIndex(user) < 0)) return false;
  }
  return true;
}

function standInFor(distances: Node): Node {
  before(distances);
  const copy = declaration(Op.Global, pointerTo(pointeeOf(distances), Space.Private), nameFrom('distances'));
  for (let use = firstUse(distances), following = NONE; use !== NONE; use = following) {
    following = nextUse(use);
    const user = userOf(use);
    if (opOf(user) !== Op.EntryPoint) setUse(use, copy);
    if (opOf(user) === Op.Element) setType(user, pointerTo(pointeeOf(user), Space.Private));
  }
  return copy;
}

function copyThrough(distances: Node, copy: Node): void {
  const main = operand(soleEntryPoint(), EntryOperand.Function);
  if (spaceOf(typeOf(distances)) === Space.Input) copyElements(distances, copy, bodyOf(main));
  else
    for (let node = main; node !== nextMarker(main); node = next(node))
      if (opOf(node) === Op.Return) copyElements(copy, distances, node);
}

function copyElements(from: Node, to: Node, place: Node): void {
  before(place);
  imitate(from);
  for (let i = 0; i < countOf(pointeeOf(from)); i++) {
    const value = loaded(pointerToPart(from, i));
    storeTo(pointerToPart(to, i), value);
  }
}
