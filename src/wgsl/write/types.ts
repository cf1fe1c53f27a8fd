import { Op } from '../../../assembly/shared/ops';
import {
  Access,
  columnsOf,
  isMatrix,
  isScalar,
  Kind,
  lanesOf,
  Space,
  scalarOf,
  TextureFlag,
  Type,
} from '../../../assembly/shared/types';
import { ACCESS_NAMES, SPACE_NAMES, TEXEL_FORMAT_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { ArrayType, PointerType, StructType, TextureType } from '../../ir/types';
import { Identifier, type Output } from '../../text/output';
import { Abbreviations } from './abbreviations';
import { interfaceNames } from './hiding';

const SCALAR_NAMES = ['', 'bool', 'i32', 'u32', 'f32', 'f16'];
export const SCALAR_SUFFIXES = ['', '', 'i', 'u', 'f', 'h'];
const DIMENSION_NAMES = ['1d', '2d', '3d', 'cube'];
const VECTOR_GENERATORS = ['', '', 'vec2', 'vec3', 'vec4'];

/** Writes types, and remembers which of them the module has to declare. */
export class TypeWriter {
  readonly aliases: Abbreviations;
  /** By type: the structs that are mentioned, and the arrays whose length only an alias can share. */
  readonly declared: (Identifier | undefined)[] = [];
  usesF16 = false;
  private readonly spellsRead: boolean;
  private readonly members: Identifier[][] = [];
  private readonly spellings: string[] = [];

  constructor(
    private readonly module: Module,
    private readonly out: Output,
    private readonly writeLength: (length: NodeId) => void,
  ) {
    this.aliases = new Abbreviations(out, 'alias');
    this.spellsRead = !out.compact && !(module.strings.includes('read') && interfaceNames(module).includes('read'));
  }

  write(type: Type, mayAbbreviate = true): void {
    const { out } = this;
    const info = this.module.types.get(type);
    if (info.kind === Kind.Struct || (info.kind === Kind.Array && this.needsAlias(info))) {
      out.mention(this.identifierOf(type));
    } else if (info.kind === Kind.Array) {
      this.array(info);
    } else if (info.kind === Kind.Pointer) {
      out.word('ptr');
      out.text('<');
      out.word(SPACE_NAMES[info.space]);
      out.spaced(', ');
      this.write(info.element);
      this.access(info);
      out.text('>');
    } else if (mayAbbreviate) {
      this.aliases.write(this.spellingOf(type));
    } else {
      out.text(this.spellingOf(type));
    }
  }

  /** A vector's constructor, where its arguments or its place settle the component type. */
  inferredVector(type: Type): void {
    if (!this.out.compact) {
      this.write(type);
      return;
    }
    const generator = VECTOR_GENERATORS[lanesOf(type)];
    this.out.predeclared.add(generator);
    this.aliases.write(this.spellingOf(type), generator);
  }

  array({ element, length, lengthNode }: ArrayType): void {
    const { out } = this;
    out.word('array');
    out.text('<');
    this.write(element);
    if (length || lengthNode) out.spaced(', ');
    if (lengthNode) this.writeLength(lengthNode);
    else if (length) out.text(`${length}`);
    out.text('>');
  }

  /** Only storage has a choice. */
  access({ space, access }: PointerType): void {
    if (space !== Space.Storage || (access === Access.Read && !this.spellsRead)) return;
    this.out.spaced(', ');
    this.out.word(ACCESS_NAMES[access]);
  }

  membersOf(struct: Type): Identifier[] {
    this.members[struct] ??= (this.module.types.get(struct) as StructType).members.map(
      ({ name }) => new Identifier(name),
    );
    return this.members[struct];
  }

  identifierOf(type: Type): Identifier {
    const info = this.module.types.get(type);
    this.declared[type] ??= new Identifier(info.kind === Kind.Struct ? info.name || 'Struct' : 'Array');
    return this.declared[type];
  }

  /** Two arrays with an override expression for a length are one type only if they are one declaration. */
  private needsAlias({ lengthNode }: ArrayType): boolean {
    return lengthNode !== 0 && this.module.op(lengthNode) !== Op.Override;
  }

  /** Of a type that has no declared name in it. */
  private spellingOf(type: Type): string {
    if (!this.spellings[type]) {
      this.spellings[type] = this.spell(type);
      for (const word of this.spellings[type].split(/\W+/)) this.out.predeclared.add(word);
      this.usesF16 ||= scalarOf(type) === Type.F16;
    }
    return this.spellings[type];
  }

  private spell(type: Type): string {
    const info = this.module.types.get(type);
    if (info.kind === Kind.Atomic) return `atomic<${SCALAR_NAMES[info.element]}>`;
    if (info.kind === Kind.Sampler) return info.comparison ? 'sampler_comparison' : 'sampler';
    if (info.kind === Kind.Texture) return this.spellTexture(info);
    if (isScalar(type)) return SCALAR_NAMES[type];
    const suffix = SCALAR_SUFFIXES[scalarOf(type)] || '<bool>';
    return isMatrix(type) ? `mat${columnsOf(type)}x${lanesOf(type)}${suffix}` : `vec${lanesOf(type)}${suffix}`;
  }

  private spellTexture({ element, dimension, flags, format, access }: TextureType): string {
    if (flags & TextureFlag.Combined) throw new Error('WGSL has no combined texture and sampler');
    if (flags & TextureFlag.External) return 'texture_external';
    const shape =
      (flags & TextureFlag.Multisampled ? 'multisampled_' : '') +
      DIMENSION_NAMES[dimension] +
      (flags & TextureFlag.Arrayed ? '_array' : '');
    if (flags & TextureFlag.Depth) return `texture_depth_${shape}`;
    if (!(flags & TextureFlag.Storage)) return `texture_${shape}<${SCALAR_NAMES[element]}>`;
    return `texture_storage_${shape}<${TEXEL_FORMAT_NAMES[format]},${this.out.compact ? '' : ' '}${ACCESS_NAMES[access]}>`;
  }
}
