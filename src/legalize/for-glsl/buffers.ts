// Gives each buffer a form that GLSL ES has, with every byte where WGSL has it. A uniform buffer that std140 lays
// out the same becomes a block of its type. Any other is an array of `uvec4`, and a read-only storage buffer is a
// texture of them, read by offset.
import { Layout } from '../../../assembly/shared/attributes';
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Flag } from '../../../assembly/shared/stream';
import {
  Access,
  Dimension,
  isScalar,
  Kind,
  Space,
  TexelFormat,
  TextureFlag,
  Type,
  vectorOf,
} from '../../../assembly/shared/types';
import { NO_ATTRIBUTES } from '../../ir/attributes';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { PointerType, TypeTable } from '../../ir/types';
import { layOut, type Placement, placementOf } from '../placement';
import { Inexpressible, Rewriter, useCounts } from '../rewriter';
import { LegalNames } from './names';
import { bindingPointOf, type Target } from './target';

const UVEC4 = vectorOf(Type.U32, 4);
const ROW_BYTES = 16;

/** A byte offset into a buffer that is read as words: a fixed part, and the indices with their strides. */
interface Address {
  buffer: NodeId;
  offset: number;
  steps: [index: NodeId, stride: number][];
}

export const convertBuffers = (module: Module, target: Target): Module => new BufferConverter(module, target).convert();

class BufferConverter extends Rewriter {
  private readonly uses = useCounts(this.module);
  private readonly addresses: Address[] = [];
  private readonly renamed = new Set<Type>();
  /** The block that holds a buffer as its one member. */
  private readonly blocks: NodeId[] = [];

  constructor(
    module: Module,
    private readonly target: Target,
  ) {
    super(module);
  }

  convert(): Module {
    const { module, out } = this;
    return this.run((node) => {
      const op = module.op(node);
      if (op === Op.EntryPoint) return this.relistEntryPoint(node);
      if (op === Op.Global || op === Op.Param) return this.convertDeclaration(node);
      if (!has(op, Trait.Access | Trait.Reads) && op !== Op.ArrayLength) return undefined;
      const pointer = module.operand(node, 0);
      if (pointer in this.blocks)
        return this.copy(node, module.type(node), [out.part(this.blocks[pointer], 0), ...this.operands(node).slice(1)]);
      return pointer in this.addresses ? this.readByOffset(node, this.addresses[pointer]) : undefined;
    });
  }

  private convertDeclaration(node: NodeId): NodeId | undefined {
    const { module, out, target } = this;
    const info = module.types.get(module.type(node));
    if (info.kind !== Kind.Pointer || ![Space.Uniform, Space.Storage, Space.Immediate].includes(info.space))
      return undefined;
    if (module.op(node) === Op.Param) this.refuse(node, 'GLSL ES 3.00 has no pointers into buffers as parameters');
    if (info.space === Space.Uniform && module.attributes(node).binding === undefined) return undefined;
    if (this.uses[node] === 0) return NO_NODE;
    if (info.access !== Access.Read) this.refuse(node, 'GLSL ES 3.00 has no storage buffers that can be written');
    if (info.space === Space.Immediate) this.refuse(node, 'GLSL ES 3.00 has no immediate data', 'use a uniform buffer');
    const name = target.uniformName(module.name(node));
    if (info.space === Space.Storage) {
      const texture = {
        element: Type.U32,
        dimension: Dimension.D2,
        flags: TextureFlag.Combined,
        format: TexelFormat.None,
        access: Access.Read,
      };
      target.glsl.dataTextures.push({ name, ...bindingPointOf(module, node) });
      this.addresses[node] = { buffer: this.global(out.types.texture(texture), name), offset: 0, steps: [] };
    } else this.declareBlock(node, name, info);
    return NO_NODE;
  }

  private declareBlock(global: NodeId, name: string, { element }: PointerType): void {
    const { module, out, target } = this;
    const { types } = out;
    const isSame = liesAlike(placementOf(types, element), layOut(types, element, true).placement);
    const type = isSame ? element : types.array(UVEC4, Math.ceil(types.sizeOf(element) / ROW_BYTES));
    if (isSame) makeNamesLegal(types, type, target.names, this.renamed);
    const blockName = target.names.claim(`${name}_block`);
    const block = types.struct(blockName, [{ name, type, attributes: NO_ATTRIBUTES }]);
    const pointer = this.global(types.pointer(block, Space.Uniform, Access.Read), '', { layout: Layout.Std140 });
    target.glsl.blocks.push({ name: blockName, ...bindingPointOf(module, global) });
    if (isSame) this.blocks[global] = pointer;
    else this.addresses[global] = { buffer: pointer, offset: 0, steps: [] };
  }

  private readByOffset(node: NodeId, address: Address): NodeId {
    const { module, out } = this;
    const op = module.op(node);
    if (op === Op.ArrayLength)
      this.refuse(node, 'GLSL ES 3.00 cannot tell the length of a buffer', 'pass it in a uniform');
    out.flags = Flag.Unguarded;
    if (op === Op.Load) return out.name(this.load(address, module.type(node)), module.name(node));
    const whole = module.types.elementOf(module.type(module.operand(node, 0)));
    const index = op === Op.Element ? module.operand(node, 1) : NO_NODE;
    if (op === Op.Member || module.op(index) === Op.Const) {
      this.addresses[node] = this.partOf(
        address,
        whole,
        op === Op.Member ? module.immediate(node) : module.scalarValue(index),
      );
    } else {
      const step: Address['steps'][0] = [out.convert(this.copyOf(index), Type.I32), offsetOf(module.types, whole, 1)];
      this.addresses[node] = { ...address, steps: [...address.steps, step] };
    }
    return NO_NODE;
  }

  private partOf(address: Address, whole: Type, index: number): Address {
    return { ...address, offset: address.offset + offsetOf(this.module.types, whole, index) };
  }

  private load(address: Address, type: Type): NodeId {
    const { out } = this;
    if (!isScalar(type))
      return out.construct(type, (i) => this.load(this.partOf(address, type, i), out.types.elementOf(type, i)));
    if (type === Type.F16) throw new Inexpressible(out.span, 'GLSL ES 3.00 has no f16');
    const int = (value: number): NodeId => out.constant(Type.I32, value);
    const inUnitsOf = (bytes: number): NodeId =>
      address.steps.reduce(
        (sum, [index, stride]) => out.apply(Op.Add, sum, out.apply(Op.Mul, index, int(stride / bytes))),
        int(Math.floor(address.offset / bytes)),
      );
    let word: NodeId;
    if (address.steps.every(([, stride]) => stride % ROW_BYTES === 0)) {
      word = out.extract(this.row(address.buffer, inUnitsOf(ROW_BYTES)), (address.offset % ROW_BYTES) / 4);
    } else {
      const words = inUnitsOf(4);
      word = out.binary(
        Op.Index,
        Type.U32,
        this.row(address.buffer, out.apply(Op.ShiftRight, words, out.constant(Type.U32, 2))),
        out.apply(Op.And, words, int(3)),
      );
    }
    return type === Type.U32 ? word : out.unary(Op.Bitcast, type, word);
  }

  /** Sixteen bytes. A texture holds them from left to right, and then row by row. */
  private row(buffer: NodeId, index: NodeId): NodeId {
    const { out } = this;
    if (out.types.get(out.type(buffer)).kind === Kind.Pointer) return out.load(out.element(out.part(buffer, 0), index));
    const level = out.constant(Type.I32, 0);
    const width = out.convert(
      out.extract(out.binary(Op.TextureDimensions, vectorOf(Type.U32, 2), buffer, level), 0),
      Type.I32,
    );
    const texel = out.binary(
      Op.Construct,
      vectorOf(Type.I32, 2),
      out.apply(Op.Rem, index, width),
      out.apply(Op.Div, index, width),
    );
    return out.emit(Op.TextureLoad, UVEC4, [buffer, texel, level]);
  }
}

function offsetOf(types: TypeTable, whole: Type, index: number): number {
  const info = types.get(whole);
  if (info.kind === Kind.Struct) return info.members[index].offset;
  return index * (info.kind === Kind.Array ? info.stride : types.strideOf(types.elementOf(whole)));
}

/** Whether each part has the same offset in both. Padding at the very end makes no difference. */
function liesAlike(a: Placement, b: Placement): boolean {
  if (a.kind === 'sequence' && b.kind === 'sequence') return a.stride === b.stride && liesAlike(a.element, b.element);
  if (a.kind !== 'fields' || b.kind !== 'fields') return a.kind === b.kind;
  return a.members.every(
    ({ offset, placement }, i) => offset === b.members[i].offset && liesAlike(placement, b.members[i].placement),
  );
}

function makeNamesLegal(types: TypeTable, type: Type, names: LegalNames, done: Set<Type>): void {
  const info = types.get(type);
  if (info.kind === Kind.Array) makeNamesLegal(types, info.element, names, done);
  if (info.kind !== Kind.Struct || done.has(type)) return;
  done.add(type);
  const memberNames = new LegalNames();
  info.name = names.claim(info.name);
  info.members = info.members.map((member) => ({ ...member, name: memberNames.claim(member.name) }));
  for (const member of info.members) makeNamesLegal(types, member.type, names, done);
}
