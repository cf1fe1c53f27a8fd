// The sections of a SPIR-V module as they fill, its IDs, and what it declares that it needs.
import { Inexpressible } from '../../legalize/rewriter';
import { AddressingModel, Capability, type Decoration, MAGIC_NUMBER, MemoryModel, Spv } from '../grammar';

export type Id = number;

/** Longer instructions cannot be encoded. */
const MAX_INSTRUCTION_WORDS = 0xffff;

/** The extension behind a capability, and the minor version from which it needs none. */
const EXTENSIONS: Partial<Record<Capability, readonly [string, number]>> = {
  [Capability.DemoteToHelperInvocation]: ['SPV_EXT_demote_to_helper_invocation', 6],
  [Capability.DrawParameters]: ['SPV_KHR_shader_draw_parameters', 3],
  [Capability.MultiView]: ['SPV_KHR_multiview', 3],
  [Capability.StorageBuffer16BitAccess]: ['SPV_KHR_16bit_storage', 3],
  [Capability.UniformAndStorageBuffer16BitAccess]: ['SPV_KHR_16bit_storage', 3],
  [Capability.StoragePushConstant16]: ['SPV_KHR_16bit_storage', 3],
  [Capability.StorageInputOutput16]: ['SPV_KHR_16bit_storage', 3],
};

export class Section {
  readonly words: number[] = [];

  add(op: Spv, operands: readonly number[]): void {
    if (operands.length >= MAX_INSTRUCTION_WORDS)
      throw new Inexpressible(0, 'a SPIR-V instruction cannot have so many operands');
    this.words.push(((operands.length + 1) << 16) | op);
    for (const operand of operands) this.words.push(operand);
  }
}

export function stringWords(text: string): number[] {
  const bytes = new TextEncoder().encode(text);
  const words = new Array<number>((bytes.length >> 2) + 1).fill(0);
  bytes.forEach((byte, i) => {
    words[i >> 2] |= byte << (8 * (i & 3));
  });
  return words;
}

export class Binary {
  readonly entryPoints = new Section();
  readonly modes = new Section();
  readonly sources = new Section();
  readonly names = new Section();
  readonly annotations = new Section();
  readonly declarations = new Section();
  readonly code = new Section();
  private readonly capabilities = new Set([Capability.Shader]);
  private readonly extensions = new Set<string>();
  private readonly interned = new Map<string, Id>();
  private extendedSet = 0;
  private bound = 1;

  constructor(readonly minorVersion: number) {}

  newId(): Id {
    return this.bound++;
  }

  require(capability: Capability): void {
    this.capabilities.add(capability);
    const extension = EXTENSIONS[capability];
    if (extension) this.requireExtension(...extension);
  }

  requireExtension(name: string, coreFromMinor: number): void {
    if (this.minorVersion < coreFromMinor) this.extensions.add(name);
  }

  /** The ID of `GLSL.std.450`. */
  get std450(): Id {
    this.extendedSet ||= this.newId();
    return this.extendedSet;
  }

  /** A new type or, given its type, a new constant or variable. */
  declare(op: Spv, type: Id, operands: readonly number[]): Id {
    const id = this.newId();
    this.declarations.add(op, type ? [type, id, ...operands] : [id, ...operands]);
    return id;
  }

  /** The same, but only once for equal operands. */
  intern(op: Spv, type: Id, operands: readonly number[]): Id {
    const key = `${op} ${type} ${operands}`;
    const id = this.interned.get(key) ?? this.declare(op, type, operands);
    this.interned.set(key, id);
    return id;
  }

  decorate(id: Id, decoration: Decoration, ...operands: number[]): void {
    this.annotations.add(Spv.Decorate, [id, decoration, ...operands]);
  }

  finish(): Uint32Array {
    const head = new Section();
    head.words.push(MAGIC_NUMBER, (1 << 16) | (this.minorVersion << 8), 0, this.bound, 0);
    for (const capability of this.capabilities) head.add(Spv.Capability, [capability]);
    for (const extension of this.extensions) head.add(Spv.Extension, stringWords(extension));
    if (this.extendedSet) head.add(Spv.ExtInstImport, [this.extendedSet, ...stringWords('GLSL.std.450')]);
    head.add(Spv.MemoryModel, [AddressingModel.Logical, MemoryModel.GLSL450]);

    const sections = [
      head,
      this.entryPoints,
      this.modes,
      this.sources,
      this.names,
      this.annotations,
      this.declarations,
      this.code,
    ];
    const words = new Uint32Array(sections.reduce((length, { words }) => length + words.length, 0));
    let at = 0;
    for (const section of sections) {
      words.set(section.words, at);
      at += section.words.length;
    }
    return words;
  }
}
