// What one compile asks of the core.
import { Layout } from '../../assembly/shared/layout';
import { BaseIndices, FlipY, Given, Setting } from '../../assembly/shared/settings';
import { FORMAT_SHIFT } from '../../assembly/shared/stream';
import { Space, Type } from '../../assembly/shared/types';
import type { Core } from '../core/binding';
import { TEXEL_FORMAT_NAMES } from '../ir/enum-names';
import type { Capabilities } from './capabilities';
import type { TranslationOptions } from './translation-options';
import type { Workaround } from './workarounds';

export type Level = 'none' | 'quick' | 'speed' | 'size';

/** The options that are in effect, with their defaults filled in where those depend on the source. */
export interface Job extends TranslationOptions {
  target: Capabilities;
  level: Level;
  /** The source was not written for the target, so it may hold what the target lacks. */
  isForeign?: boolean;
  /** One of the source and the target has OpenGL's direction of Y and provoking vertex, and the other has not. */
  crossesApis?: boolean;
  /** The result must not rest on a guess at what only the host knows. Describing a shader needs no such care. */
  refusesGuesses?: boolean;
  /** An override's default is part of the program, and no guess. */
  takesDefaults?: boolean;
  /** The resources are to be given their bindings, as the options say. */
  placesResources?: boolean;
  /** The stages of a pipeline have to agree on the bindings, though they may be compiled apart. */
  derivesBindings?: boolean;
  /** The names of entry points and overrides that the target cannot declare. */
  reserved?: readonly string[];
  /** Only for linked stages: the varyings that the fragment stage reads once it is optimised. */
  inputsRead?: readonly string[];
  /** The vertex outputs that transform feedback may read. */
  captured?: readonly string[];
  /** Hosts find the source's resources and varyings by name, so those names have to stay. */
  isKnownByName?: boolean;
  fastMath?: boolean;
  unroll?: number | false;
  dropUnusedBindings?: boolean;
  workarounds?: readonly Workaround[];
}

const DEFAULT_UNROLL_LIMIT = 16;

const FLIPS = { none: FlipY.None, texture: FlipY.Texture, canvas: FlipY.Canvas, uniform: FlipY.Uniform };

const BASES = { override: BaseIndices.Override, uniform: BaseIndices.Uniform };
const SPACES = { immediate: Space.Immediate, uniform: Space.Uniform };

function packedFormat(name: string): number {
  const channel = name.endsWith('uint') ? Type.U32 : name.endsWith('sint') ? Type.I32 : Type.F32;
  return TEXEL_FORMAT_NAMES.indexOf(name) | (channel << FORMAT_SHIFT);
}

export function configure(core: Core, job: Job): void {
  const { target, singleLevel, imageFormats = {} } = job;
  core.configure(Setting.Operations, target.operations);
  core.configure(Setting.Lacks, target.lacks);
  core.configure(Setting.ForSize, job.level === 'size');
  core.configure(Setting.FastMath, job.fastMath);
  core.configure(Setting.UnrollLimit, job.unroll ?? DEFAULT_UNROLL_LIMIT);
  core.configure(Setting.DropUnusedBindings, job.dropUnusedBindings);
  core.configure(Setting.Robust, job.robust);
  core.configure(Setting.FlipY, FLIPS[job.flipY ?? 'none']);
  core.configure(Setting.RemapDepth, job.remapDepth && target.depthRange);
  core.configure(Setting.TakesDefaults, job.takesDefaults);
  core.configure(Setting.DerivesBindings, job.derivesBindings);
  core.configure(Setting.BaseIndices, job.baseIndices && BASES[job.baseIndices]);
  core.configure(Setting.PushConstants, job.pushConstants && SPACES[job.pushConstants]);
  core.configure(Setting.Group, job.group);
  core.configure(Setting.UniformLayout, job.uniformLayout === 'wgsl' ? Layout.Wgsl : Layout.Std140);
  core.configure(Setting.SamplerSuffix, job.samplerSuffix ? core.nameFrom(job.samplerSuffix) : 0);
  core.configure(Setting.UniformBlock, job.uniformBlock ? core.nameFrom(job.uniformBlock) : 0);
  if (typeof singleLevel === 'object') for (const name of singleLevel) core.give(Given.SingleLevel, name, 1);
  else core.configure(Setting.SingleLevel, singleLevel);
  if (typeof imageFormats === 'string') core.configure(Setting.ImageFormat, packedFormat(imageFormats));
  else
    for (const [name, format] of Object.entries(imageFormats)) core.give(Given.ImageFormat, name, packedFormat(format));
  for (const name of job.reserved ?? []) core.give(Given.Reserved, name, 1);
  for (const name of job.inputsRead ?? []) core.give(Given.Read, name, 1);
  for (const name of job.captured ?? []) core.give(Given.Captured, name, 1);
  for (const [name, location] of Object.entries(job.locations ?? {})) core.give(Given.Location, name, location);
  for (const [name, { group, binding, samplerBinding }] of Object.entries(job.bindings ?? {})) {
    core.give(Given.Group, name, group);
    core.give(Given.Binding, name, binding);
    core.give(Given.SamplerBinding, name, samplerBinding);
  }
}
