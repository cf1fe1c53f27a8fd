import type { Builtin, DepthMode, Interpolation, Sampling, Stage } from '../../assembly/shared/attributes';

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
];

export const NO_ATTRIBUTES: Readonly<Attributes> = Object.freeze({});
