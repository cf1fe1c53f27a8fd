// What the shader says about itself, which decides the rules that it is held to.
import { Word } from '../../../build/generated/glsl-words';
import { Stage } from '../../shared/attributes';
import { Fact, GlslQuery } from '../../shared/glsl-reading';
import { Edition } from '../../shared/glsl-words';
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
/** A bit for each extension. */
let enabled = 0;

export function beginDialect(ofStage: Stage, number: i32, es: bool): void {
  stage = ofStage;
  version = number;
  isEs = es;
  edition = number === 100 ? Edition.Es100 : number === 300 ? Edition.Es300 : Edition.Vulkan;
  mayLackHighp = number === 100 && stage === Stage.Fragment;
  isAllInvariant = isExact = false;
  enabled = 0;
}

export function setReadsLibrary(isLibrary: bool): void {
  readsLibrary = isLibrary;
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
  return (enabled & (1 << (extension - FIRST_EXTENSION))) !== 0;
}

export function setEnabled(extension: Word, isOn: bool): void {
  if (isEnabled(extension) !== isOn) enabled ^= 1 << (extension - FIRST_EXTENSION);
}

/** Asks the host something whose answer is an integer. */
export function askHost(query: GlslQuery, a: i32, b: i32 = 0, c: i32 = 0): i32 {
  return <i32>ask(query, a, b, c);
}

export function noteFact(fact: Fact, value: i32): void {
  askHost(GlslQuery.Note, fact, value);
}
