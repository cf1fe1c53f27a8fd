// Hands out names that GLSL allows, for what hosts and other stages find by name. The writer leaves those as they are.

import { isReservedByWebGl, Taken, takenInGlsl } from '../analysis/glsl-names';
import { isPointer, pointeeOf } from '../analysis/memory';
import { nextAtModuleLevel } from '../ir/control-flow';
import { isGlobalIn, nextEntryPoint, stageOf } from '../ir/entry-points';
import { NONE, Node, nameOf, next, opOf } from '../ir/nodes';
import { countOf, kindOf, memberName, structNameOf } from '../ir/type-table';
import { Stage } from '../shared/attributes';
import { Op } from '../shared/ops';
import { Kind, Space } from '../shared/types';
import { byteOfName, draft, lengthOfName, Name, NO_NAME } from '../support/names';
import { SideTable } from '../support/side-table';

/** A scope in which each name is given once. */
@unmanaged
export class GlslScope {
  private isGiven: SideTable = new SideTable();

  clear(): void {
    this.isGiven.clear();
  }

  reserve(name: Name): void {
    this.isGiven[name] = 1;
  }

  /** The legal name that is nearest to `wanted`, with a number after it if that is taken. */
  claim(wanted: Name): Name {
    const stem = legalNameFor(wanted);
    let name = stem;
    for (let n = 2; this.isGiven[name]; n++) name = draft().name(stem).text('_').number(n).intern();
    this.reserve(name);
    return name;
  }
}

const globalScope = new GlslScope();

/** Call it before the first `claimGlslName` of a legaliser. The names that the interface has so far are taken. */
export function beginGlslNames(): void {
  globalScope.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.Global || isGlobalIn(node, Space.Private)) continue;
    globalScope.reserve(nameOf(node));
    if (nameOf(node) !== NO_NAME || !isPointer(node) || kindOf(pointeeOf(node)) !== Kind.Struct) continue;
    // The members of a block without a name of its own are global.
    const block = pointeeOf(node);
    globalScope.reserve(structNameOf(block));
    for (let i = 0; i < countOf(block); i++) globalScope.reserve(memberName(block, i));
  }
}

export function claimGlslName(wanted: Name): Name {
  return globalScope.claim(wanted);
}

/** Uniforms of one name must agree across a program, and two modules need not, so each stage gets its own. */
export function claimUniformName(resource: Node): Name {
  const suffix = stageOf(nextEntryPoint(resource)) === Stage.Vertex ? '_vertex' : '_fragment';
  return claimGlslName(draft().name(nameOf(resource)).text(suffix).intern());
}

function isDigit(byte: i32): bool {
  return <u32>(byte - '0'.charCodeAt(0)) < 10;
}

function isLetter(byte: i32): bool {
  const lowerCaseBit = 0x20;
  return <u32>((byte | lowerCaseBit) - 'a'.charCodeAt(0)) < 26;
}

/** Each run of other characters becomes one underscore, or nothing at the end. A taken word gets an `x` before it. */
function legalNameFor(wanted: Name): Name {
  const spelled = draft();
  let isParted = false;
  for (let i = 0; i < lengthOfName(wanted); i++) {
    const byte = byteOfName(wanted, i);
    const isKept = isLetter(byte) || isDigit(byte);
    if (isKept && isParted) spelled.text('_');
    if (isKept) spelled.bytes.push(byte);
    isParted = !isKept;
  }
  const plain = spelled.intern();
  const isLegal =
    plain !== NO_NAME && !isDigit(byteOfName(plain, 0)) && takenInGlsl(plain) === Taken.No && !isReservedByWebGl(plain);
  return isLegal ? plain : draft().text('x').name(plain).intern();
}
