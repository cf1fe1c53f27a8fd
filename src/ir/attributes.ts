import type { Builtin, DepthMode, Interpolation, Layout, Sampling, Stage } from '../../assembly/shared/attributes';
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
];

export const NO_ATTRIBUTES: Readonly<Attributes> = Object.freeze({});
