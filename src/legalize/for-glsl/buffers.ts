// Gives each buffer a form that GLSL ES has, with every byte where WGSL has it. A uniform buffer that std140 lays
// out the same becomes a block of its type. Any other is an array of `uvec4`, and a read-only storage buffer is a
// texture of them, read by offset.
import { Layout } from '../../../assembly/shared/layout';
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Access, Dimension, Kind, Space, TexelFormat, TextureFlag, Type } from '../../../assembly/shared/types';
import { NO_ATTRIBUTES } from '../../ir/attributes';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { PointerType, TypeTable } from '../../ir/types';
import { layOut, type Placement, placementOf } from '../placement';
import { Rewriter, useCounts } from '../rewriter';
import { WordBuffers } from '../word-buffers';
import { LegalNames } from './names';
import { bindingPointOf, type Target } from './target';

export const convertBuffers = (module: Module, target: Target): Module => new BufferConverter(module, target).convert();

class BufferConverter extends Rewriter {
  private readonly uses = useCounts(this.module);
  private readonly words = new WordBuffers(this);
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
      return this.words.rewrite(node);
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
      this.words.replace(node, this.global(out.types.texture(texture), name));
    } else this.declareBlock(node, name, info);
    return NO_NODE;
  }

  private declareBlock(global: NodeId, name: string, { element }: PointerType): void {
    const { module, out, target } = this;
    const { types } = out;
    const isSame = liesAlike(placementOf(types, element), layOut(types, element, true).placement);
    const type = isSame ? element : this.words.rowsFor(element);
    if (isSame) makeNamesLegal(types, type, target.names, this.renamed);
    const blockName = target.names.claim(`${name}_block`);
    const block = types.struct(blockName, [{ name, type, attributes: NO_ATTRIBUTES }]);
    const pointer = this.global(types.pointer(block, Space.Uniform, Access.Read), '', { layout: Layout.Std140 });
    target.glsl.blocks.push({ name: blockName, ...bindingPointOf(module, global) });
    if (isSame) this.blocks[global] = pointer;
    else this.words.replace(global, pointer);
  }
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
