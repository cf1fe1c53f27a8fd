// What a translation has to be told of the program that draws with it.

import type { CompileOptions } from '../entries';
import { isForWebGl } from '../glsl/version';
import type { Terms } from '../text/option-terms';
import { DEPTHS, FLIPS, PROVOKING_VERTICES, type State } from './state';

export const LABELS = {
  flipY: 'Flip Y',
  provokingVertex: 'Provoking vertex',
  remapDepth: 'Depth',
  singleLevel: 'Shadows have one level',
};

export const mayChangeApi = ({ source, language, target }: State): boolean =>
  language === 'wgsl'
    ? target === 'glsl'
    : language === 'spirv'
      ? target === 'wgsl' || target === 'glsl'
      : target !== 'ir' && (target !== 'glsl' || !isForWebGl(source));

/** A control keeps its value while it is hidden, and then has no effect. */
export function hostOptionsOf(state: State): CompileOptions {
  if (!mayChangeApi(state)) return {};
  const { flipY, provokingVertex, singleLevel, remapDepth } = state;
  return {
    flipY: flipY || undefined,
    provokingVertex: provokingVertex || undefined,
    remapDepth: remapDepth ? remapDepth === 'true' : undefined,
    singleLevel,
  };
}

const control = (label: string, choices: Record<string, string>) => ({
  setting: (value: string) => `“${label}: ${choices[value]}”`,
});

export const CONTROL_TERMS: Terms = {
  flipY: control(LABELS.flipY, FLIPS),
  provokingVertex: control(LABELS.provokingVertex, PROVOKING_VERTICES),
  remapDepth: control(LABELS.remapDepth, DEPTHS),
  singleLevel: { hint: `here, tick “${LABELS.singleLevel}”` },
  overrides: { hint: 'here, the overrides are above the source' },
  defines: { hint: 'the playground has no defines' },
};
