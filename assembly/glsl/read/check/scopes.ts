// What each name means at this point of the source, and the default precisions.
import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { isReservedByWebGl } from '../../../analysis/glsl-names';
import { Stage } from '../../../shared/attributes';
import { Note } from '../../../shared/glsl-notes';
import { MAX_BLOCK_DEPTH } from '../../../shared/limits';
import { Type } from '../../../shared/types';
import { List } from '../../../support/list';
import { Name, nameStartsWith } from '../../../support/names';
import { SideTable } from '../../../support/side-table';
import { isEs, isWebGl, readsLibrary, stage } from '../dialect';
import { nameAt, Token } from '../tokens';
import { complain, complainOfTwin, exceedDepth, focusOn, here, hints } from './cursor';
import { Entity } from './entities';
import { note } from './notes';
import { Precision } from './tape';

/** Under twice a name, its entity. Under twice a type plus one, its default precision. */
const bindings = new SideTable();
/** Each key that an open scope has bound, and what it had before. */
const undo = new List();
const scopeStarts = new List();

/** So that a hint stays cheap. */
const MOST_NAMES_HINTED = 1000;

export function resetScopes(): void {
  bindings.clear();
  undo.clear();
  scopeStarts.clear();
  // GLSL ES 3.00, section 4.5.4.
  const isModest = isEs && stage === Stage.Fragment && !readsLibrary;
  setDefaultPrecision(Type.I32, isModest ? Precision.Medium : Precision.High);
  setDefaultPrecision(Type.F32, isModest ? Precision.None : Precision.High);
}

export function isGlobalScope(): bool {
  return scopeStarts.length === 0;
}

export function pushScope(): void {
  if (scopeStarts.length === MAX_BLOCK_DEPTH) exceedDepth(MAX_BLOCK_DEPTH);
  scopeStarts.push(undo.length);
  if (isDefined(EDITOR)) note(Note.Opened, here);
}

export function popScope(): void {
  if (isDefined(EDITOR)) note(Note.Closed, here);
  for (const start = scopeStarts.pop(); undo.length > start; ) {
    const earlier = undo.pop();
    bindings[undo.pop()] = earlier;
  }
}

export function scopeDepth(): i32 {
  return scopeStarts.length;
}

export function closeScopesTo(depth: i32): void {
  while (scopeStarts.length > depth) popScope();
}

function bind(key: i32, value: i32): void {
  undo.push(key);
  undo.push(bindings[key]);
  bindings[key] = value;
}

export function entityNamed(name: Name): Entity | null {
  return changetype<Entity | null>(bindings[2 * name]);
}

export function isGlName(name: Name): bool {
  return nameStartsWith(name, 'gl_');
}

/** Refuses a name that the user may not declare. */
export function checkName(token: Token): void {
  const name = nameAt(token);
  if (!(isWebGl() ? isReservedByWebGl(name) : isGlName(name))) return;
  focusOn(token);
  complain(Message.ReservedName, name);
}

export function declareName(token: Token, entity: Entity): void {
  const shadowed = entityNamed(entity.name);
  checkName(token);
  entity.declaredAt = token;
  entity.depth = scopeStarts.length;
  if (shadowed && shadowed.depth === entity.depth) {
    focusOn(token);
    complainOfTwin(Message.Redeclared, entity.name, shadowed.declaredAt, Message.IsAlreadyDeclared);
  }
  bind(2 * entity.name, changetype<i32>(entity));
  if (isDefined(EDITOR)) note(Note.Declared, token, changetype<i32>(entity), here);
}

/** Gives a builtin its meaning in every scope, from its first use on. */
export function predeclare(entity: Entity): void {
  bindings[2 * entity.name] = changetype<i32>(entity);
}

export function hintVisibleNames(): void {
  for (let i = max(undo.length - 2 * MOST_NAMES_HINTED, 0); i < undo.length; i += 2)
    if (!(undo[i] & 1)) hints.push(undo[i] >> 1);
}

export function defaultPrecision(type: Type): Precision {
  return bindings[2 * (type === Type.U32 ? Type.I32 : type) + 1];
}

export function setDefaultPrecision(type: Type, precision: Precision): void {
  bind(2 * type + 1, precision);
}
