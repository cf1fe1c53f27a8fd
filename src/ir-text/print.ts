import { has, Op, Trait } from '../../assembly/shared/ops';
import { isFloat, Kind, lanesOf, Space, Type } from '../../assembly/shared/types';
import { ATTRIBUTE_KEYS, type Attributes } from '../ir/attributes';
import { ACCESS_NAMES, OP_NAMES, SPACE_NAMES } from '../ir/enum-names';
import { listOf } from '../ir/lists';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId, swizzleLane } from '../ir/node';
import { basicTypeName, textureTypeName } from '../ir/type-names';
import { ATTRIBUTE_WORDS, COMPONENTS, defaultAccess, FLAGS, fallThroughOf, isBare, RESERVED } from './spelling';

/** Keeps the text of a long `else if` chain linear in size. */
const MAX_INDENT = 40;

/** Spells a module in the text form of docs/ir.md. */
export function printIr(module: Module): string {
  return new Printer(module).print();
}

/** Hands out labels: numbers for the unnamed, and suffixes for repeats. */
class Labels {
  private readonly counts = new Map<string, number>();

  next(name: string): string {
    const count = (this.counts.get(name) ?? 0) + 1;
    this.counts.set(name, count);
    if (name === '') return `${count}`;
    return count === 1 ? name : `${name}.${count}`;
  }
}

class Printer {
  private readonly lines: string[] = [];
  private readonly labels: string[];
  private readonly structNames: string[] = [];
  private readonly globalLabels = new Labels();
  private localLabels = new Labels();
  /** The marker of each open arm, outermost first. */
  private readonly arms: Op[] = [];
  /** The next node to print. It never rests on a constant. */
  private cursor: NodeId = NO_NODE;

  constructor(private readonly module: Module) {
    this.labels = new Array(module.nodeCount + 1).fill('');
  }

  print(): string {
    this.printStructs();
    let previous = Op.None;
    for (this.advance(); this.cursor <= this.module.nodeCount; ) {
      const op = this.peek();
      if (this.arms.length === 0) {
        const group = op === Op.Function || op === Op.EntryPoint ? op : Op.Global;
        if (this.lines.length > 0 && (group !== previous || op === Op.Function)) this.lines.push('');
        previous = group;
      }
      this.printNode(this.advance(), op);
    }
    return this.lines.map((line) => `${line}\n`).join('');
  }

  private peek(): Op {
    return this.cursor <= this.module.nodeCount ? this.module.op(this.cursor) : Op.None;
  }

  private advance(): NodeId {
    const node = this.cursor;
    do this.cursor++;
    while (has(this.peek(), Trait.Constant));
    return node;
  }

  private line(text: string): void {
    this.lines.push('  '.repeat(Math.min(this.arms.length, MAX_INDENT)) + text);
  }

  private open(arm: Op, header: string): void {
    this.line(`${header} {`);
    this.arms.push(arm);
  }

  private printStructs(): void {
    const names = new Labels();
    this.module.types.rows.forEach((row, index) => {
      if (row.kind !== Kind.Struct) return;
      const label = names.next(row.name || 'Struct');
      this.structNames[index] = RESERVED.test(label) && !label.includes('.') ? `${label}.1` : label;
      const members = row.members.map((m) => `${m.name}: ${this.type(m.type)}${attributeList(m.attributes)}`);
      this.line(`struct ${this.structNames[index]} { ${members.join(', ')} }`);
    });
  }

  private printNode(node: NodeId, op: Op): void {
    const { module } = this;
    if (op === Op.Function) this.printFunction(node);
    else if (has(op, Trait.Marker)) this.printMarker(node, op);
    else if (has(op, Trait.Terminator)) {
      if (!this.isUnsaid(node, this.arms[this.arms.length - 1])) this.line(OP_NAMES[op] + this.operands(node));
    } else if (op === Op.EntryPoint) this.line(`entry ${module.name(node)}${this.operands(node)}${this.tail(node)}`);
    else {
      const type = module.type(node);
      const head = type === Type.Void ? OP_NAMES[op] : `${this.define(node)} = ${OP_NAMES[op]} ${this.type(type)}`;
      this.line(head + this.operands(node) + this.tail(node));
    }
  }

  private printFunction(node: NodeId): void {
    const label = this.define(node);
    const type = this.module.type(node);
    this.localLabels = new Labels();
    const result = type === Type.Void ? '' : ` -> ${this.type(type)}`;
    this.open(Op.Function, `fn ${label}(${this.definitions(Op.Param)})${result}${this.tail(node)}`);
  }

  private printMarker(node: NodeId, op: Op): void {
    const definitions = this.definitions(Op.Phi);
    const phis = definitions && ` -> ${definitions}`;
    const header = OP_NAMES[op] + this.operands(node) + phis;
    if (has(op, Trait.Opens)) {
      this.open(op, header);
    } else if (op === Op.Else || op === Op.Continuing) {
      const isEmpty = !phis && has(this.peek(), Trait.Terminator) && this.isUnsaid(this.cursor, op);
      this.arms.pop();
      if (isEmpty) this.arms.push(op);
      else this.open(op, `} ${header}`);
    } else {
      const arm = this.arms[this.arms.length - 1];
      if (arm === Op.Case || arm === Op.Default) this.close('');
      if (op === Op.End) this.close(phis);
      else this.open(op, header);
    }
  }

  private close(phis: string): void {
    this.arms.pop();
    this.line(`}${phis}`);
  }

  private isUnsaid(terminator: NodeId, arm: Op): boolean {
    const op = this.module.op(terminator);
    return op === Op.Unreachable || (op === fallThroughOf(arm) && this.module.operandCount(terminator) === 0);
  }

  /** The run of parameters or phis at the cursor. */
  private definitions(op: Op): string {
    const definitions: string[] = [];
    while (this.peek() === op) {
      const node = this.advance();
      definitions.push(`${this.define(node, true)}: ${this.type(this.module.type(node))}${this.tail(node)}`);
    }
    return definitions.join(', ');
  }

  private define(node: NodeId, isLocal = this.arms.length > 0): string {
    const name = this.module.name(node);
    this.labels[node] = isLocal ? `%${this.localLabels.next(name)}` : `@${this.globalLabels.next(name)}`;
    return this.labels[node];
  }

  private operands(node: NodeId): string {
    const operands = this.module.operands(node).map((operand) => ` ${this.operand(operand)}`);
    return operands.join(',');
  }

  private operand(node: NodeId): string {
    if (node === NO_NODE) return '_';
    // A value without a label is not defined yet, which only a broken pass brings about.
    this.labels[node] ||= has(this.module.op(node), Trait.Constant) ? this.constant(node) : `%?${node}`;
    return this.labels[node];
  }

  private constant(node: NodeId): string {
    const { module } = this;
    const type = module.type(node);
    if (module.op(node) === Op.Undef) return `undef<${this.type(type)}>`;
    if (module.op(node) !== Op.Const) return `${this.type(type)}(${this.operands(node).trimStart()})`;
    if (type > Type.F16) return `${this.type(type)}(0x${module.bits(node).toString(16)})`;
    const value = module.scalarValue(node);
    if (isFloat(type)) return floatLiteral(value) + (type === Type.F16 ? 'h' : '');
    if (type === Type.Bool) return `${value !== 0}`;
    return type === Type.U32 ? `${value}u` : `${value}`;
  }

  /** The immediate or the attributes, then the flags. */
  private tail(node: NodeId): string {
    const flags = this.module.flags(node);
    const names = FLAGS.map(([name, bits, field]) => ((flags & field) === bits ? ` !${name}` : ''));
    return this.immediate(node) + names.join('');
  }

  private immediate(node: NodeId): string {
    const { module } = this;
    const op = module.op(node);
    const immediate = module.immediate(node);
    if (has(op, Trait.Declaration)) return attributeList(module.attributes(node));
    if (op === Op.Swizzle) {
      const length = lanesOf(module.type(node));
      return ` #${listOf(length, (lane) => COMPONENTS[swizzleLane(immediate, lane)]).join('')}`;
    }
    return immediate !== 0 || op === Op.Member || op === Op.Extract || op === Op.TextureGather ? ` #${immediate}` : '';
  }

  private type(type: Type): string {
    const { types } = this.module;
    const info = types.get(type);
    switch (info.kind) {
      case Kind.Basic:
        return basicTypeName(type);
      case Kind.Struct:
        return this.structNames[type - Type.FirstInTable];
      case Kind.Array: {
        const length = info.lengthNode === NO_NODE ? info.length : this.operand(info.lengthNode);
        const stride = info.stride === types.strideOf(info.element) ? '' : `, stride=${info.stride}`;
        return `array<${this.type(info.element)}${length === 0 ? '' : `, ${length}`}${stride}>`;
      }
      case Kind.Pointer: {
        const isUnsaid = info.space !== Space.Storage && info.access === defaultAccess(info.space);
        const access = isUnsaid ? '' : `, ${ACCESS_NAMES[info.access]}`;
        return `ptr<${info.space < Space.Carried ? SPACE_NAMES[info.space] : `class${info.space - Space.Carried}`}, ${this.type(info.element)}${access}>`;
      }
      case Kind.Atomic:
        return `atomic<${basicTypeName(info.element)}>`;
      case Kind.Texture:
        return textureTypeName(info);
      case Kind.Carried:
        return `carried<${info.opcode}, ${this.type(info.element)}${info.marks ? ', literals' : ''}>`;
      case Kind.Sampler:
        return info.comparison ? 'sampler_comparison' : 'sampler';
    }
  }
}

function attributeList(attributes: Readonly<Attributes>): string {
  const items = ATTRIBUTE_KEYS.flatMap((key) => {
    const value = attributes[key];
    if (value === undefined) return [];
    return isBare(key) ? key : `${key}=${ATTRIBUTE_WORDS[key]?.[value] ?? value}`;
  });
  return items.length === 0 ? '' : ` [${items.join(', ')}]`;
}

/** The fewest digits that give the same f32 back. */
function floatLiteral(value: number): string {
  if (Object.is(value, -0)) return '-0.0';
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  const text = `${Number(value.toPrecision(digits))}`;
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}
