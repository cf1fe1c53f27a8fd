// The reader of every language.
import { GLSL_READER } from '../glsl/reader';
import { SPIRV_READER } from '../spirv/reader';
import type { CheckOptions } from '../text/source-options';
import { WGSL_READER } from '../wgsl/reader';
import type { Reader } from './unit';

export const readerFor = (from: CheckOptions['from'] | 'ir'): Reader =>
  from === 'glsl' ? GLSL_READER : from === 'spirv' ? SPIRV_READER : WGSL_READER;
