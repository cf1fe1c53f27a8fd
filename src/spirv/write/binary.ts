// The sections of a SPIR-V module as they fill, its IDs, and what it declares that it needs.

import {
  AddressingModel,
  Capability,
  type Decoration,
  MAGIC_NUMBER,
  MemoryModel,
  Spv,
} from '../../../assembly/shared/spirv-grammar';
import type { SpirvNeeds } from '../../glsl/dialect';
import { ListIndex } from '../../ir/list-index';
import { Inexpressible } from '../../legalize/rewriter';

export type Id = number;

/** Longer instructions cannot be encoded. */
const MAX_INSTRUCTION_WORDS = 0xffff;
/** A function's, loop's or selection's mask of hints, with none set. */
export const NO_CONTROL = 0;

/** The extension behind a capability, and the minor version from which it needs none. */
const EXTENSIONS: Partial<Record<Capability, readonly [string, number]>> = {
  [Capability.DemoteToHelperInvocation]: ['SPV_EXT_demote_to_helper_invocation', 6],
  [Capability.DrawParameters]: ['SPV_KHR_shader_draw_parameters', 3],
  [Capability.SubgroupVoteKHR]: ['SPV_KHR_subgroup_vote', Number.POSITIVE_INFINITY],
  [Capability.MultiView]: ['SPV_KHR_multiview', 3],
  [Capability.StorageBuffer16BitAccess]: ['SPV_KHR_16bit_storage', 3],
  [Capability.UniformAndStorageBuffer16BitAccess]: ['SPV_KHR_16bit_storage', 3],
  [Capability.StoragePushConstant16]: ['SPV_KHR_16bit_storage', 3],
  [Capability.StorageInputOutput16]: ['SPV_KHR_16bit_storage', 3],
};

const isForSubgroups = (capability: Capability): boolean =>
  capability >= Capability.GroupNonUniform && capability <= Capability.GroupNonUniformQuad;

export class Section {
  readonly words: number[] = [];

  add(op: Spv, operands: readonly number[]): void {
    this.words.push(headOf(op, operands.length));
    this.append(operands);
  }

  /** An instruction with a result, which has a type unless that is 0. */
  define(op: Spv, type: Id, id: Id, operands: readonly number[]): void {
    if (type === 0) this.words.push(headOf(op, operands.length + 1), id);
    else this.words.push(headOf(op, operands.length + 2), type, id);
    this.append(operands);
  }

  private append(words: readonly number[]): void {
    for (let i = 0; i < words.length; i++) this.words.push(words[i] | 0);
  }
}

function headOf(op: Spv, operandCount: number): number {
  if (operandCount >= MAX_INSTRUCTION_WORDS)
    throw new Inexpressible(0, 'a SPIR-V instruction cannot have so many operands');
  return ((operandCount + 1) << 16) | op;
}

export function stringWords(text: string): number[] {
  // Names are nearly always ASCII, and an encoder is slow to call.
  const bytes = /^[ -~]*$/.test(text) ? undefined : new TextEncoder().encode(text);
  const { length } = bytes ?? text;
  const words = new Array<number>((length >> 2) + 1).fill(0);
  for (let i = 0; i < length; i++) words[i >> 2] |= (bytes ? bytes[i] : text.charCodeAt(i)) << (8 * (i & 3));
  return words;
}

export class Binary {
  readonly entryPoints = new Section();
  readonly modes = new Section();
  readonly sources = new Section();
  readonly names = new Section();
  readonly annotations = new Section();
  readonly declarations = new Section();
  readonly code: Section[] = [];
  private readonly capabilities = new Set([Capability.Shader]);
  private readonly extensions = new Set<string>();
  private readonly interned = new ListIndex();
  private extendedSet = 0;
  private bound = 1;

  /** Output from SPIR-V has the capabilities of its source, and no others unless its version is earlier. */
  constructor(
    readonly minorVersion: number,
    private readonly source?: SpirvNeeds,
  ) {
    for (const capability of source?.capabilities ?? [])
      if (minorVersion >= 3 || !isForSubgroups(capability)) this.declareCapability(capability);
  }

  newId(): Id {
    return this.bound++;
  }

  has(capability: Capability): boolean {
    return this.capabilities.has(capability);
  }

  require(capability: Capability, span = 0): void {
    if (this.minorVersion < 3 && isForSubgroups(capability))
      throw new Inexpressible(span, 'subgroup operations need SPIR-V 1.3', "raise 'spirvVersion'");
    if (!this.source) this.declareCapability(capability);
  }

  declareCapability(capability: Capability): void {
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
    this.declarations.define(op, type, id, operands);
    return id;
  }

  /** The same, but only once for equal operands. */
  intern(op: Spv, type: Id, operands: readonly number[]): Id {
    const { interned } = this;
    return interned.get(op, type, operands) || interned.add(op, type, operands, this.declare(op, type, operands));
  }

  decorate(id: Id, decoration: Decoration, operand?: number): void {
    this.annotations.add(Spv.Decorate, operand === undefined ? [id, decoration] : [id, decoration, operand]);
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
      ...this.code,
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
