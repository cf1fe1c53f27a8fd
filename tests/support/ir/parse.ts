import { has, Op, Trait } from '../../../assembly/shared/ops';
import { EntryOperand, Flag } from '../../../assembly/shared/stream';
import { Type } from '../../../assembly/shared/types';
import { ATTRIBUTE_KEYS, type Attributes, NO_ATTRIBUTES } from '../../../src/ir/attributes';
import { OP_NAMES } from '../../../src/ir/enum-names';
import type { Module } from '../../../src/ir/module';
import { NO_NODE, type NodeId } from '../../../src/ir/node';
import { ATTRIBUTE_WORDS, COMPONENTS, FLAGS, isBare } from '../../../src/ir-text/spelling';
import { packSwizzle } from './bits';
import { OperandParser } from './parse-operand';
import { Tokens } from './tokens';

/** Reads the text form of docs/ir.md, or throws a `SyntaxError`. Types and visibility are left to the verifier. */
export function parseIr(text: string): Module {
  const tokens = new Tokens(text);
  // The first reading finds the constants, so that the second can put them first, as the core does.
  const scout = new Parser(tokens);
  scout.parse([]);
  return new Parser(tokens).parse(scout.hoistable);
}

/** The source name in a label: none in `%3`, and `x` in `%x.2`. */
const nameOf = (label: string): string => label.replace(/^[%@]\d*|\.\d+$/g, '');

class Parser extends OperandParser {
  private readonly openers: Op[] = [];

  parse(hoisted: readonly number[]): Module {
    const { tokens } = this;
    for (const position of hoisted) {
      tokens.position = position;
      if (tokens.accept('struct')) this.struct();
      else this.constant();
    }
    for (tokens.position = 0; tokens.peek() !== ''; ) {
      if (tokens.accept('fn')) this.function();
      else if (tokens.accept('entry')) this.entryPoint();
      else if (!tokens.accept('struct')) this.instruction();
      else if (hoisted.length === 0) this.struct();
      else while (tokens.next() !== '}');
    }
    return this.builder.finish();
  }

  private struct(): void {
    const { tokens } = this;
    this.hoistable.push(tokens.position - 1);
    const label = tokens.next();
    if (this.structs.has(label)) tokens.fail(`${label} is defined twice`);
    tokens.expect('{');
    const members = tokens.listUntil('}', () => {
      const name = tokens.next();
      tokens.expect(':');
      return { name, type: this.type(), attributes: this.attributes() };
    });
    this.structs.set(label, this.builder.types.struct(nameOf(label), members));
  }

  private entryPoint(): void {
    const name = this.tokens.next();
    const operands = this.operands();
    while (operands.length < EntryOperand.FirstGlobal) operands.push(NO_NODE);
    const attributes = this.attributes();
    this.flagged(this.flags(), () => this.builder.declare(Op.EntryPoint, Type.Void, name, attributes, operands));
  }

  private function(): void {
    const { tokens, builder } = this;
    const label = this.label('@');
    tokens.expect('(');
    const parameters = tokens.listUntil(')', () => this.definition(Op.Param));
    const result = tokens.accept('->') ? this.type() : Type.Void;
    const attributes = this.attributes();
    this.define(
      label,
      this.flagged(this.flags(), () => builder.beginFunction('', result, attributes)),
    );
    for (const emit of parameters) emit();
    this.arm();
    builder.end();
    for (const label of this.values.keys()) if (label[0] === '%') this.values.delete(label);
  }

  /** Reads a parameter or phi, and returns what emits it. */
  private definition(op: Op): () => void {
    const label = this.label('%');
    this.tokens.expect(':');
    const type = this.type();
    const attributes = this.attributes();
    const flags = this.flags();
    const emit = (): NodeId => this.builder.declare(op, type, '', attributes);
    return () => this.define(label, this.flagged(flags, emit));
  }

  private phis(): void {
    if (this.tokens.accept('->')) this.tokens.list(() => this.definition(Op.Phi)());
  }

  private arm(): void {
    const { tokens } = this;
    tokens.expect('{');
    while (!tokens.accept('}')) {
      if (tokens.accept('if')) this.construct(Op.If, () => this.if());
      else if (tokens.accept('switch')) this.construct(Op.Switch, () => this.switch());
      else if (tokens.accept('loop')) this.construct(Op.Loop, () => this.loop());
      else this.instruction();
    }
  }

  private construct(opener: Op, arms: () => void): void {
    this.openers.push(opener);
    arms();
    this.openers.pop();
    this.builder.end();
    this.phis();
  }

  private if(): void {
    this.builder.beginIf(this.operand());
    this.arm();
    if (!this.tokens.accept('else')) return;
    this.builder.beginElse();
    this.arm();
  }

  private switch(): void {
    const { tokens } = this;
    this.builder.beginSwitch(this.operand());
    tokens.expect('{');
    while (!tokens.accept('}')) {
      const isDefault = tokens.oneOf(['case', 'default'], "'case' or 'default'") === 1;
      this.builder.beginCase(this.operands(), isDefault);
      this.arm();
    }
  }

  private loop(): void {
    this.builder.beginLoop(this.operands());
    this.phis();
    this.arm();
    if (!this.tokens.accept('continuing')) return;
    this.builder.beginContinuing();
    this.phis();
    this.arm();
  }

  private instruction(): void {
    const { tokens, builder } = this;
    const label = /^[%@]/.test(tokens.peek()) ? tokens.next() : '';
    if (label) tokens.expect('=');
    const op: Op = tokens.oneOf(OP_NAMES, 'an opcode');
    if (has(op, Trait.Marker | Trait.Constant)) tokens.reject('an instruction');
    const type = label ? this.type() : Type.Void;
    const operands = this.operands();
    if (has(op, Trait.Terminator)) {
      this.jump(op, operands);
      return;
    }
    const attributes = this.attributes();
    const immediate = this.immediate();
    const node = this.flagged(this.flags(), () =>
      has(op, Trait.Declaration)
        ? builder.declare(op, type, '', attributes, operands)
        : builder.emit(op, type, operands, immediate),
    );
    if (label) this.define(label, node);
  }

  private jump(op: Op, operands: NodeId[]): void {
    const { builder, openers } = this;
    if (op === Op.Unreachable && !builder.reachable) return;
    const targets = op === Op.Break ? [Op.Loop, Op.Switch] : [op === Op.Exit ? Op.If : Op.Loop];
    if (targets.some((target) => openers.includes(target))) builder.jump(op, operands);
    else {
      // A return, or a jump with nowhere to go, which is the verifier's to refuse.
      builder.emit(op, Type.Void, operands);
      builder.reachable = false;
    }
  }

  private operands(): NodeId[] {
    const { tokens } = this;
    return tokens.startsLine || /^([{}[#!]|->)$/.test(tokens.peek()) ? [] : tokens.list(() => this.operand());
  }

  private immediate(): number {
    const { tokens } = this;
    if (!tokens.accept('#')) return 0;
    if (!/^[xyzw]+$/.test(tokens.peek())) return tokens.integer();
    return packSwizzle([...tokens.next()].map((letter) => COMPONENTS.indexOf(letter)));
  }

  private attributes(): Readonly<Attributes> {
    const { tokens } = this;
    if (!tokens.accept('[')) return NO_ATTRIBUTES;
    const entries = tokens.listUntil(']', () => {
      const key = ATTRIBUTE_KEYS[tokens.oneOf(ATTRIBUTE_KEYS, 'an attribute')];
      if (isBare(key)) return [key, 1];
      tokens.expect('=');
      const words = ATTRIBUTE_WORDS[key];
      return [key, words ? tokens.oneOf(words, `a value of ${key}`) : tokens.integer()];
    });
    return Object.fromEntries(entries);
  }

  private flags(): Flag {
    const names = FLAGS.map(([name]) => name);
    let flags = Flag.None;
    while (this.tokens.accept('!')) flags |= FLAGS[this.tokens.oneOf(names, 'a flag')][1];
    return flags;
  }

  private flagged(flags: Flag, emit: () => NodeId): NodeId {
    this.builder.flags = flags;
    const node = emit();
    this.builder.flags = Flag.None;
    return node;
  }

  private label(sigil: string): string {
    const label = this.tokens.next();
    return label[0] === sigil ? label : this.tokens.reject(`a name that starts with ${sigil}`);
  }

  private define(label: string, node: NodeId): void {
    if (this.values.has(label)) this.tokens.fail(`${label} is defined twice`);
    this.values.set(label, this.builder.name(node, nameOf(label)));
  }
}
