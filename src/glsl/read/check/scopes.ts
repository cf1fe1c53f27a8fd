// What each name means at this point of the source, and the default precisions.
import { Stage } from '../../../../assembly/shared/attributes';
import { MAX_BLOCK_DEPTH } from '../../../../assembly/shared/limits';
import { Type } from '../../../../assembly/shared/types';
import type { SymbolId } from '../../../text/symbols';
import { RESERVED_NAME } from '../../words';
import { type Entity, Precision } from '../program';
import type { Checker } from './checker';

interface Binding {
  entity: Entity;
  token: number;
  depth: number;
  shadowed: Binding | undefined;
}

export class Scopes {
  /** By scalar or handle type. A scope shares its parent's until it changes one. */
  private defaults: Precision[] = [];
  private readonly bindings: (Binding | undefined)[];
  private readonly declared: SymbolId[] = [];
  private readonly open: { declared: number; defaults: Precision[] }[] = [];

  constructor(private readonly c: Checker) {
    this.bindings = new Array(c.names.length).fill(undefined);
    const isModest = c.dialect.es && c.stage === Stage.Fragment;
    this.defaults[Type.I32] = isModest ? Precision.Medium : Precision.High;
    this.defaults[Type.F32] = isModest ? Precision.None : Precision.High;
  }

  get isGlobal(): boolean {
    return this.open.length === 0;
  }

  push(): void {
    const { c } = this;
    if (this.open.length === MAX_BLOCK_DEPTH)
      c.only(c.at).fail('limit', `this nests more than ${MAX_BLOCK_DEPTH} deep`);
    this.open.push({ declared: this.declared.length, defaults: this.defaults });
  }

  pop(): void {
    const [{ declared, defaults }] = this.open.splice(-1);
    this.defaults = defaults;
    while (this.declared.length > declared) {
      const symbol = this.declared.pop() as SymbolId;
      this.bindings[symbol] = this.bindings[symbol]?.shadowed;
    }
  }

  find(token: number): Entity | undefined {
    return this.bindings[this.c.symbolAt(token)]?.entity;
  }

  /** Refuses a name that the user may not declare. */
  checkName(token: number): string {
    const { c } = this;
    const name = c.textAt(token);
    if (c.isWebGl ? RESERVED_NAME.test(name) : name.startsWith('gl_'))
      c.only(token).error('reserved-word', `'${name}' is a reserved name`);
    return name;
  }

  declare(token: number, entity: Entity): void {
    const { c } = this;
    const symbol = c.symbolAt(token);
    const shadowed = this.bindings[symbol];
    const depth = this.open.length;
    const name = this.checkName(token);
    if (shadowed?.depth === depth)
      c.only(token).error(
        'redeclared',
        `'${name}' is already declared`,
        c.related(shadowed.token, 'first declared here'),
      );
    this.bindings[symbol] = { entity, token, depth, shadowed };
    this.declared.push(symbol);
  }

  /** Gives a builtin its meaning in every scope, from its first use on. */
  predeclare(token: number, entity: Entity): void {
    this.bindings[this.c.symbolAt(token)] = { entity, token, depth: -1, shadowed: undefined };
  }

  visibleNames(): string[] {
    return this.declared.slice(-1000).map((symbol) => this.c.names[symbol]);
  }

  defaultPrecision(type: Type): Precision {
    return this.defaults[type === Type.U32 ? Type.I32 : type] ?? Precision.None;
  }

  setDefaultPrecision(type: Type, precision: Precision): void {
    this.defaults = this.defaults.slice();
    this.defaults[type] = precision;
  }
}
