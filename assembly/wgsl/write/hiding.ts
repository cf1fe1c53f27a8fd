// What a host looks up keeps its name, and WGSL has no other way to a builtin of that name. So the passes that could
// need such a builtin are left out. This runs before any pass; host-names.ts keeps the names once they have run.
import { BUILTINS } from '../../../build/generated/wgsl-spellings';
import { isPointer, pointeeOf } from '../../analysis/memory';
import { declares } from '../../ir/attributes';
import { nextAtModuleLevel } from '../../ir/control-flow';
import { isGlobalIn, listedIn, stageOf } from '../../ir/entry-points';
import { holdsOp, NONE, nameOf, next, opOf, typeOf } from '../../ir/nodes';
import { countOf, elementOf, innermostOf, kindOf, structNameOf } from '../../ir/type-table';
import { Attribute, Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { Pass } from '../../shared/passes';
import { Kind, Space, Type } from '../../shared/types';
import { List } from '../../support/list';
import { draft, Name } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { isBinding } from './host-names';

/** The builtins that the algebraic rules may call where the source does not. */
const MADE_BY_RULES = 'min max saturate sqrt inverseSqrt exp2 normalize distance';

/** Where a kept name is visible. */
const enum Reach {
  Module = 1 << 0,
  /** An input hides its name from all that is inlined into its entry point. */
  Input = 1 << 1,
  EntryPoint = 1 << 2,
}

const reaches = new SideTable();
const isReached = new SideTable();
const barred = new List();
let inputHidesGlobal = false;

/** The passes whose results could not be written. With `isMangled`, only entry points and overrides keep their names. */
export function barredPasses(isMangled: bool): List {
  reaches.clear();
  isReached.clear();
  barred.clear();
  inputHidesGlobal = false;
  let hasInputs = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    const op = opOf(node);
    if (op === Op.Override || op === Op.EntryPoint)
      keep(nameOf(node), op === Op.Override ? Reach.Module : Reach.EntryPoint);
    if (isMangled) continue;
    if (op === Op.Global && isBinding(node) && !isGlobalIn(node, Space.Input) && !isGlobalIn(node, Space.Output)) {
      keep(nameOf(node), Reach.Module);
      keepStructsIn(isPointer(node) ? pointeeOf(node) : typeOf(node));
    }
    if (op !== Op.EntryPoint || stageOf(node) !== Stage.Vertex) continue;
    const inputs = listedIn(node, Space.Input);
    for (let i = 0; i < inputs.length; i++) {
      if (declares(inputs[i], Attribute.Builtin) || keepStructsIn(pointeeOf(inputs[i]))) continue;
      keep(nameOf(inputs[i]), Reach.Input);
      hasInputs = true;
    }
  }
  if (isAnyKept('select', false)) barred.push(Pass.IfToSelect);
  if (isAnyKept(MADE_BY_RULES, false)) barred.push(Pass.Algebraic);
  if (inputHidesGlobal || (hasInputs && isAnyKept(BUILTINS, true))) barred.push(Pass.Inline);
  return barred;
}

function keep(name: Name, reach: Reach): void {
  reaches[name] |= reach;
  if (reaches[name] & Reach.Module && reaches[name] & Reach.Input) inputHidesGlobal = true;
}

/** Gives whether the type is a struct, or an array of them. */
function keepStructsIn(whole: Type): bool {
  const type = innermostOf(whole);
  if (kindOf(type) !== Kind.Struct) return false;
  if (isReached[type]) return true;
  isReached[type] = 1;
  keep(structNameOf(type), Reach.Module);
  for (let i = 0; i < countOf(type); i++) keepStructsIn(elementOf(type, i));
  return true;
}

/** One space parts the words. If they are `byOpcode`, only inputs count, and only the builtins that the module calls. */
function isAnyKept(words: string, byOpcode: bool): bool {
  for (let i = 0, op = 0; i < words.length; i++, op++) {
    const word = draft();
    for (; words.charCodeAt(i) > ' '.charCodeAt(0); i++) word.bytes.push(words.charCodeAt(i));
    if (word.bytes.length === 0 || (byOpcode && !holdsOp(op))) continue;
    if (reaches[word.intern()] & (byOpcode ? Reach.Input : ~0)) return true;
  }
  return false;
}
