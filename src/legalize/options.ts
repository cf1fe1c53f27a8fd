import type { TranslationOptions } from '../pipeline/translation-options';

export type { TranslationOptions };

/** A module takes WGSL's form on its way from SPIR-V to GLSL too. */
export interface WgslChoices extends TranslationOptions {
  from?: 'wgsl' | 'glsl' | 'spirv';
  to?: 'wgsl' | 'glsl' | 'spirv' | 'ir';
}
