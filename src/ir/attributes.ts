import type { Builtin, DepthMode, Interpolation, Sampling, Stage } from '../../assembly/shared/attributes';
import type { Layout } from '../../assembly/shared/layout';
import type { Flag } from '../../assembly/shared/stream';

/** What a declaration or struct member says about the interface. Only what the source wrote is present. */
export interface Attributes {
  group?: number;
  binding?: number;
  location?: number;
  blendSource?: number;
  builtin?: Builtin;
  interpolation?: Interpolation;
  sampling?: Sampling;
  invariant?: 1;
  depthMode?: DepthMode;
  align?: number;
  size?: number;
  rowMajor?: 1;
  matrixStride?: number;
  id?: number;
  /** The bits that an override is specialised to, as in `Op.Const`. */
  value?: number;
  stage?: Stage;
  mustUse?: 1;
  /** Marks a global as one of GLSL's uniform or buffer blocks. */
  layout?: Layout;
  /** Of a struct member. A node has its precision in its flags. */
  precision?: Flag;
  /** Of a storage buffer or texture: barriers and atomics may order its accesses across workgroups. */
  coherent?: 1;
  /** Of a fragment entry point: the depth and stencil tests come before it. */
  earlyTests?: 1;
  /** Only SPIR-V has the rest: the first component that a variable takes of its location, and transform feedback. */
  component?: number;
  /** On an entry point, 0 if its outputs are captured. */
  feedbackBuffer?: number;
  feedbackStride?: number;
  feedbackOffset?: number;
  /** Of an override whose `id` is only for SPIR-V's sake: a WGSL host sets it by name. */
  byName?: 1;
  /** Of an input or output that stands for an entry point's parameter or result: see docs/ir.md. */
  parameter?: 1;
  /** Of a colour that goes to every target. */
  allTargets?: 1;
  /** Of a texture or sampler that was split off an array: which element it was. It still has the array's binding. */
  element?: number;
  /** Of a combined sampler that is about to be split: the binding of its sampler half. */
  samplerBinding?: number;
  /** Of an input attachment: which of the subpass's it is. */
  attachmentIndex?: number;
}

/** In the order of `Attribute`. */
export const ATTRIBUTE_KEYS: readonly (keyof Attributes)[] = [
  'group',
  'binding',
  'location',
  'blendSource',
  'builtin',
  'interpolation',
  'sampling',
  'invariant',
  'depthMode',
  'align',
  'size',
  'rowMajor',
  'matrixStride',
  'id',
  'value',
  'stage',
  'mustUse',
  'layout',
  'precision',
  'coherent',
  'earlyTests',
  'component',
  'feedbackBuffer',
  'feedbackStride',
  'feedbackOffset',
  'byName',
  'parameter',
  'allTargets',
  'element',
  'samplerBinding',
  'attachmentIndex',
];

export const NO_ATTRIBUTES: Readonly<Attributes> = Object.freeze({});
