// What the shader says about itself, which decides the rules that it is held to.

import { CODES, Word } from '../../../build/generated/glsl-words';
import { Stage } from '../../shared/attributes';
import { Fact, GlslQuery } from '../../shared/glsl-reading';
import { Edition } from '../../shared/glsl-words';
import { Takes } from '../../shared/reading';
import { ask } from '../../support/host';

export let edition = Edition.Es100;
/** As `#version` gives it. */
export let version = 0;
export let isEs: bool = true;
export let stage = Stage.Vertex;
/** It is read for its functions, and becomes a module with no entry point. */
export let readsLibrary: bool = false;
/** An ES 1.00 fragment shader that never says `highp` runs on devices without it. */
export let mayLackHighp: bool = false;
export let isAllInvariant: bool = false;
/** Whether fast maths has to leave the whole shader alone. */
export let isExact: bool = false;

/** The first in glsl-words.table. */
export const FIRST_EXTENSION = Word.GlOesStandardDerivatives;
/** A byte for each extension. */
const enabled = memory.data(128);
/** A bit for each row of extensions of which the source has enabled one. The first stands for none. */
let openGates = 1;
let taken = Takes.None;
/** Whether accesses say for themselves what they make visible, as cooperative matrices demand. */
export let hasVulkanModel: bool = false;

export function beginDialect(ofStage: Stage, number: i32, es: bool): void {
  stage = ofStage;
  version = number;
  isEs = es;
  edition = number === 100 ? Edition.Es100 : number === 300 ? Edition.Es300 : Edition.Vulkan;
  mayLackHighp = number === 100 && stage === Stage.Fragment;
  isAllInvariant = isExact = hasVulkanModel = false;
  memory.fill(enabled, 0, Word.GlPosition - FIRST_EXTENSION);
  openGates = 1;
}

export function setPurpose(isLibrary: bool, what: Takes): void {
  readsLibrary = isLibrary;
  taken = what;
}

/** The build that only writes GLSL has no code for what only Vulkan has. */
export function knowsVulkan(): bool {
  return !isDefined(WEB_ONLY);
}

/** Whether the target has any of it. */
export function takes(what: Takes): bool {
  return knowsVulkan() && (taken & what) !== 0;
}

/** Variables start at zero on the web. Vulkan promises nothing, and clearing an array there would cost stores. */
export function leavesVariablesUnset(): bool {
  return takes(Takes.Everything) && edition === Edition.Vulkan;
}

export function useVulkanModel(): void {
  hasVulkanModel = takes(Takes.Everything);
}

export function isWebGl(): bool {
  return edition !== Edition.Vulkan;
}

export function noteHighp(): void {
  mayLackHighp = false;
}

export function makeAllInvariant(): void {
  isAllInvariant = true;
}

export function makeExact(): void {
  isExact = true;
}

export function isEnabled(extension: Word): bool {
  return load<bool>(enabled + extension - FIRST_EXTENSION);
}

/** Pairs of an extension and one that it builds on. glslang enables the second with the first. */
// biome-ignore format: a row for each pair
const IMPLIED: Word[] = [
  Word.GlNvCooperativeMatrixDecodeVector, Word.GlNvCooperativeMatrix2,
  Word.GlNvCooperativeMatrix2, Word.GlKhrCooperativeMatrix,
  Word.GlExtBufferReference2, Word.GlExtBufferReference,
  Word.GlExtBufferReferenceUvec2, Word.GlExtBufferReference,
  Word.GlExtShaderSubgroupExtendedTypesInt8, Word.GlExtShaderExplicitArithmeticTypesInt8,
  Word.GlExtShaderSubgroupExtendedTypesInt16, Word.GlExtShaderExplicitArithmeticTypesInt16,
  Word.GlExtShaderSubgroupExtendedTypesInt64, Word.GlExtShaderExplicitArithmeticTypesInt64,
  Word.GlExtShaderSubgroupExtendedTypesFloat16, Word.GlExtShaderExplicitArithmeticTypesFloat16,
];

export function setEnabled(extension: Word, isOn: bool): void {
  store<bool>(enabled + extension - FIRST_EXTENSION, isOn);
  if (!isOn || !knowsVulkan()) return;
  openGates |= 1 << (<i32>load<u8>(CODES + extension));
  for (let i = 0; i < IMPLIED.length; i += 2) if (IMPLIED[i] === extension) setEnabled(IMPLIED[i + 1], true);
}

export function isOpen(gate: i32): bool {
  return ((openGates >> gate) & 1) !== 0;
}

/** Asks the host something whose answer is an integer. */
export function askHost(query: GlslQuery, a: i32, b: i32 = 0, c: i32 = 0): i32 {
  return <i32>ask(query, a, b, c);
}

export function noteFact(fact: Fact, value: i32): void {
  askHost(GlslQuery.Note, fact, value);
}
