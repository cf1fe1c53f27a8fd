// A piece is a shader that its host completes at run time. This is what Sinter has to know of a host.
import { ES_300 } from '../../glsl/preludes';
import type { StageName } from '../../text/source-options';

export interface Host {
  /** What the host may put before a piece, the likeliest first. `code` is the piece without its comments. */
  preludes(code: string, stage: StageName): string[];
  /** The only stage that it has. */
  stage?: StageName;
  /** Where it draws, for a translation that is not told. */
  flipY?: 'canvas';
  /** The text that the host itself puts in place of `#include <name>`. */
  chunks?: Readonly<Record<string, string>>;
  /** It may have chunks that are not among these, so an `#include <name>` that finds nothing is no error. */
  hasOtherChunks?: boolean;
  /** Changes the whole shader as the host would, but for the length of any line. */
  rewrite?(text: string): string;
  /** The names that the host looks for in this text. */
  namesRead?(code: string): string[];
}

export const hasVersion = (code: string): boolean => /^\s*#\s*version\b/.test(code);

/** For GLSL that says no more of its host than that something will go before it. */
export const ANY_HOST: Host = {
  preludes(code) {
    if (hasVersion(code)) return [''];
    const es100 = `#version 100\n${['OES_standard_derivatives', 'EXT_shader_texture_lod']
      .map((name) => `#extension GL_${name} : enable\n`)
      .join('')}precision highp float;\n`;
    const isOld = /\b(attribute|varying|gl_FragColor|texture2D|textureCube)\b/.test(code);
    // An `#extension` has to come before the precision.
    return [...(/#\s*extension/.test(code) ? [''] : []), ...(isOld ? [es100, ES_300] : [ES_300, es100])];
  },
};
