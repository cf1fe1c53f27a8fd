// The names that a shader declares at module level: which are fixed, and which GLSL ES lets it choose.

import { isEs100 } from '../../analysis/glsl-interface';
import { isReservedByWebGl, Taken, takenInGlsl } from '../../analysis/glsl-names';
import { refuse } from '../../ir/findings';
import { Node } from '../../ir/nodes';
import { countOf, elementOf, innermostOf, kindOf, typeLimit } from '../../ir/type-table';
import { GlslProblem } from '../../shared/problems/glsl';
import { isDigit, isWordCharacter } from '../../shared/tokens';
import { Kind, Type } from '../../shared/types';
import { byteOfName, lengthOfName, Name, NO_NAME, nameStartsWith } from '../../support/names';
import { Identifier } from '../../text/identifiers';
import { literal } from '../../text/literals';
import { beginNaming, nameGlobals, nameLocals, nameMembers } from '../../text/naming';
import { isReliedOn, mention } from '../../text/output';
import { isArray, structFor, structs } from './types';

/** WebGL 1's "Maximum GLSL Token Size". WebGL 2 allows more. */
const LONGEST_NAME = 256;

/** A name that a host or the other stage looks up. */
class Published {
  constructor(
    readonly identifier: Identifier,
    readonly global: Node,
  ) {}
}

let globals: Identifier[] = [];
let published: Published[] = [];

export function resetGlobalNames(): void {
  globals = [];
  published = [];
}

export function addGlobalName(identifier: Identifier): void {
  globals.push(identifier);
}

/** Mentions an identifier where it is declared at module level. */
export function writeGlobalName(identifier: Identifier): void {
  mention(identifier);
  addGlobalName(identifier);
}

/** Has an identifier keep the source's name, for the sake of `global`. */
export function publish(identifier: Identifier, global: Node): void {
  if (identifier.name === NO_NAME) published.push(new Published(identifier, global));
  identifier.name = identifier.hint;
}

/** Both stages must spell a struct alike. */
export function publishStructs(type: Type, global: Node): void {
  type = innermostOf(type);
  if (kindOf(type) !== Kind.Struct) return;
  const struct = structFor(type);
  if (struct.identifier.name !== NO_NAME) return;
  publish(struct.identifier, global);
  for (let i = 0; i < countOf(type); i++) publish(struct.members[i], global);
  for (let i = 0; i < countOf(type); i++) publishStructs(elementOf(type, i), global);
}

export function chooseNames(): void {
  for (let i = 0; i < published.length; i++) {
    const identifier = published[i].identifier;
    const name = identifier.name;
    // It may hide a builtin function, but not one that the text calls.
    const isKeyword = (takenInGlsl(name) & (isEs100() ? Taken.In100 : Taken.In300)) !== 0;
    if (isKeyword || !isWellFormed(name) || (isReliedOn(name) && globals.includes(identifier)))
      refuse(GlslProblem.TakenName, published[i].global, name);
  }
  beginNaming(isFreeName);
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++) {
    if (!structs.has(type) || isArray(type)) continue;
    const members = structs.get(type).members;
    if (members[0].name === NO_NAME) nameMembers(members);
  }
  nameGlobals(globals);
  nameLocals();
}

function isWellFormed(name: Name): bool {
  const length = lengthOfName(name);
  if (length === 0 || length > LONGEST_NAME || isDigit(byteOfName(name, 0))) return false;
  for (let i = 0; i < length; i++) {
    const byte = byteOfName(name, i);
    // A name is ASCII, whose bytes are those that are not negative as an `i8`.
    if (!isWordCharacter(byte) || <i8>byte < 0) return false;
  }
  return !isReservedByWebGl(name);
}

/** Whether a declaration may have the name in either version, and hide nothing. The last two are the preprocessor's. */
function isFreeName(name: Name): bool {
  if (takenInGlsl(name) !== Taken.No || !isWellFormed(name)) return false;
  return name !== literal('defined') && !nameStartsWith(name, 'GL_');
}
