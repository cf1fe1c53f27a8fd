import type { StageName } from '../../text/source-options';
import type { Macros } from '../pieces/conditionals';
import type { Traced } from '../traced';

/** A shader, or a part of one, in a script or a page. */
export interface Literal {
  language: 'wgsl' | 'glsl';
  /** Its offset in the file. */
  start: number;
  /** Absent if it has a `${}` that cannot be followed. */
  text?: Traced;
  stage?: StageName;
  /** It is given to a three.js material, perhaps with these. */
  isForThree?: boolean;
  defines?: Macros;
  /** It reaches `createShaderModule` as it is, so it has to be a whole shader. */
  isModule?: boolean;
  /** Nothing but `createShaderModule` gets it. */
  isPrivate?: boolean;
  /** The script joins it to other text. `'checked'` if the result is a literal with a `text`. */
  joining?: 'checked' | 'unknown';
  /** The script searches it or rewrites it, so it is not yet what the browser gets. */
  isEdited?: boolean;
  /** Of a tagged template: the range of each stretch of text between its backticks and its `${}`s. */
  stretches?: [start: number, end: number][];
  /** With no `text`: the ranges of the file that are known to be parts of it. */
  fragments?: [start: number, end: number][];
}
