// What a name can stand for, and the shader's variables and functions.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Attributes, hasAttribute, NO_ATTRIBUTES, withAttribute } from '../../../ir/attributes';
import { NONE, Node } from '../../../ir/nodes';
import { Attribute } from '../../../shared/attributes';
import { Op } from '../../../shared/ops';
import { Spv } from '../../../shared/spirv-grammar';
import { Access, Space, Type } from '../../../shared/types';
import { List } from '../../../support/list';
import { Name, NO_NAME } from '../../../support/names';
import { knowsVulkan } from '../dialect';
import { Token } from '../tokens';
import { addStep, atPrecision, NO_STEP, Precision, Step, stepCount, stepImmediate } from './tape';
import { Holds, holds } from './types';

export const enum Meaning {
  Variable,
  /** A member of a block that has no instance name. */
  Member,
  Struct,
  Block,
  Function,
}

export class Entity {
  /** Where its name was first declared, and in how many scopes. A builtin is in -1. */
  declaredAt: Token = 0;
  depth: i32 = -1;

  /** `type` is a function's result. */
  constructor(
    readonly meaning: Meaning,
    readonly name: Name,
    public type: Type,
  ) {}
}

export class BlockMember extends Entity {
  constructor(
    name: Name,
    readonly block: Variable,
  ) {
    super(Meaning.Member, name, block.type);
  }
}

/** The phrase for what a variable is, if it may be assigned to. No phrase is the first message. */
export const WRITABLE: Message = 0;

export class Variable extends Entity {
  /** Its declaration on the tape. */
  step: Step = NO_STEP;
  /** For a parameter, what the callee does with the argument. */
  access: Access = Access.ReadWrite;
  attributes: Attributes = NO_ATTRIBUTES;
  /** A phrase for what it is, if that forbids assigning to it. */
  readOnlyAs: Message = WRITABLE;
  /** A local or parameter that is never written needs no memory. */
  isWritten: bool = false;
  isVolatile: bool = false;
  /** It is declared `nonuniformEXT`. */
  mayDiverge: bool = false;
  /** Declared in one case of a switch, and used in another. */
  isHoisted: bool = false;
  /** Of a global: whether `main` statically reaches it. */
  isReached: bool = false;
  /** Of a global constant that follows from specialisation constants, the first step of the code that gives its value. */
  derivation: Step = NO_STEP;
  /** The tape's length when it was last named, and the function that named it. */
  lastUse: Step = NO_STEP;
  lastUser: Subroutine | null = null;

  constructor(
    name: Name,
    type: Type,
    readonly precision: Precision,
    readonly space: Space,
  ) {
    super(Meaning.Variable, name, type);
  }

  hasAttribute(which: Attribute): bool {
    return hasAttribute(this.attributes, which);
  }

  give(which: Attribute, value: i32 = 1): void {
    this.attributes = withAttribute(this.attributes, which, value);
  }
}

export const enum Visit {
  None,
  Open,
  Done,
}

export class Intrinsic {
  opcode: Spv = 0;
  capabilities: i32[] = [];
  extensions: Name[] = [];
}

export class Subroutine extends Entity {
  /** The name in its definition, or else in its prototype. */
  token: Token = 0;
  precision: Precision = Precision.None;
  parameters: Variable[] = [];
  signature: i32 = 0;
  nextOverload: Subroutine | null = null;
  /** The steps of its body. `to` is `NO_STEP` while it has none. */
  from: Step = NO_STEP;
  to: Step = NO_STEP;
  /** The declarations of the globals that it names, and its calls. */
  uses: Step[] = [];
  calls: Step[] = [];
  /** For the walk of the graph of calls. */
  visit: Visit = Visit.None;
  callsWalked: i32 = 0;
  lowered: Node = NONE;
  /** A load of a cooperative matrix calls it, with a pointer for its first parameter. */
  decodes: bool = false;
  /** What `spirv_instruction` says of it, if that is all that it is. */
  intrinsic: Intrinsic | null = null;
  /** In a library, overloads are told apart by it. */
  nameInModule: Name;

  constructor(name: Name, result: Type) {
    super(Meaning.Function, name, result);
    this.nameInModule = name;
  }
}

/** The declarations of the global variables and overrides, in order. */
export const globalSteps = new List();
/** The initialisers of globals, which run before `main`. */
export let prologue = changetype<Subroutine>(0);
export let current = changetype<Subroutine>(0);

export function resetEntities(): void {
  globalSteps.clear();
  current = prologue = new Subroutine(NO_NAME, Type.Void);
}

export function setCurrent(subroutine: Subroutine): void {
  current = subroutine;
}

export function variableAt(declaration: Step): Variable {
  return changetype<Variable>(stepImmediate(declaration));
}

export function globalAt(index: i32): Variable {
  return variableAt(globalSteps[index]);
}

export function calleeOf(call: Step): Subroutine {
  return changetype<Subroutine>(stepImmediate(call));
}

/** Puts a variable's declaration on the tape. */
export function defineVariable(variable: Variable, op: Op, initial: Step = NO_STEP): Step {
  const step = atPrecision(addStep(op, variable.type, initial, NO_STEP, changetype<i32>(variable)), variable.precision);
  if (op === Op.Global || op === Op.Override) globalSteps.push(step);
  if (knowsVulkan() && holds(variable.type, Holds.Opaque)) variable.isWritten = true;
  variable.step = step;
  return step;
}

/** Defines a uniform, an input, an output, a buffer or a shared variable. */
export function defineInterface(variable: Variable, readOnlyAs: Message): Variable {
  variable.readOnlyAs = readOnlyAs;
  if (readOnlyAs !== WRITABLE) variable.access = Access.Read;
  defineVariable(variable, Op.Global);
  return variable;
}

/** Notes a use of a variable, and gives its declaration. */
export function useVariable(variable: Variable): Step {
  if (variable.space !== Space.Function && variable.lastUser !== current) current.uses.push(variable.step);
  variable.lastUser = current;
  variable.lastUse = stepCount;
  return variable.step;
}
