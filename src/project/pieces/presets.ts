import type { Language } from '../../driver/options';
import type { Diagnostic } from '../../text/diagnostic';
import { isError, nameIn } from '../diagnostics';
import { withoutComments } from '../kinds';
import type { Settings } from '../settings';
import { type Host, hasVersion } from './host';
import { SHADERTOY, SHADERTOY_NAME } from './shadertoy';
import { THREE_NAME, threeFor } from './three';

/** The host that the settings name. A project's own prelude follows that of its preset. */
export async function hostFor(path: string, language: Language, settings: Settings): Promise<Host | undefined> {
  const { preset, prelude } = settings;
  const name = language === 'glsl' ? preset : undefined;
  const host = name === 'three' ? await threeFor(path) : name === 'shadertoy' ? SHADERTOY : undefined;
  if (prelude === undefined) return host;
  return {
    ...host,
    preludes: (code, stage) => (host?.preludes(code, stage) ?? ['']).map((text) => `${text}${prelude}\n`),
  };
}

const ADVICE = {
  three: "if this is for a three.js ShaderMaterial, set preset: 'three'",
  shadertoy: "if this is for Shadertoy, set preset: 'shadertoy'",
  addOn:
    "if GPUComputationRenderer, CustomShaderMaterial or the like declares this, declare it in the 'prelude' setting",
  glslify: "a pragma of glslify's needs glslify, as the 'preprocess' setting",
};

/** What to set, if the errors of a GLSL shader are those of a piece whose host has not been described. */
export function adviceFor(diagnostics: Diagnostic[], text: string, hasHost: boolean): string | undefined {
  const errors = diagnostics.filter(isError);
  if (errors.length === 0) return undefined;
  const code = withoutComments(text);
  const unknown = errors.filter(({ code }) => code === 'unknown-name').map(nameIn);
  if (/#\s*pragma\s+glslify\b/.test(code)) return ADVICE.glslify;
  if (hasVersion(code)) return undefined;
  if (unknown.some((name) => /^(csm_\w+|resolution)$/.test(name))) return ADVICE.addOn;
  if (hasHost) return undefined;
  if (/\bvoid\s+mainImage\b/.test(code) || unknown.some((name) => SHADERTOY_NAME.test(name))) return ADVICE.shadertoy;
  const isLeftToHost = (error: Diagnostic) =>
    error.code === 'missing-precision'
      ? !/\bprecision\b/.test(code)
      : error.code === 'invalid-include' && code.includes(`<${nameIn(error)}>`);
  return unknown.some((name) => THREE_NAME.test(name)) || errors.some(isLeftToHost) ? ADVICE.three : undefined;
}

export const isAdvised = ({ help }: Diagnostic): boolean =>
  Object.values(ADVICE).some((advice) => help?.endsWith(advice));

/** Adds the advice to the first error. */
export function advised<Found extends Diagnostic>(diagnostics: Found[], advice: string | undefined): Found[] {
  const first = advice && diagnostics.find(isError);
  return diagnostics.map((each) =>
    each === first ? { ...each, help: each.help ? `${each.help}\n${advice}` : advice } : each,
  );
}
