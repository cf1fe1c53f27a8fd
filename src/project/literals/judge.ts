// Checks a literal. It may be only a part of a shader, or be written for another tool's preprocessor, so an error
// counts only where it would be one whatever the script does next.
import type { FileDiagnostic } from '../../text/frame';
import { isError } from '../diagnostics';
import type { Files } from '../files';
import { hasEntryPoint, stageOfCode, withoutComments } from '../kinds';
import type { Shader } from '../model';
import { openText } from '../open';
import { isAdvised } from '../pieces/presets';
import { optionsIn, type Settings } from '../settings';
import { type Traced, trimmed } from '../traced';
import type { Literal } from './literal';

/** The file that holds the literals. */
export interface Holder {
  path: string;
  settings: Settings;
  files: Files;
}

export interface Verdict {
  diagnostics: FileDiagnostic[];
  isValid?: boolean;
  /** Why it is left unchecked. */
  reason?: string;
}

/** The preprocessors of Babylon.js, PlayCanvas, glslify and the like. */
const OTHER_DIALECT = {
  wgsl: /^[ \t]*(?:#(?!include\s*["'])|(?:uniform|attribute|varying)\s+\w+\s*:)/m,
  glsl: /#\s*pragma\s+(?:glslify|mapbox|maplibre|tangram)|#include<|\{\{\w+\}\}/,
};

const WGSL_DECLARATION = /^\s*(?:fn\b|struct\b|@|enable\b|alias\b|override\b|var<)/;

export function openLiteral(literal: Literal, text: Traced, holder: Holder): Promise<Shader> {
  const { language, isModule, isForThree, defines } = literal;
  const { preset = isForThree ? 'three' : undefined, prelude } = holder.settings;
  const stage = language === 'glsl' ? (stageOfCode(text.text) ?? literal.stage) : undefined;
  // Hosts trim a shader, so that `#version` can have a line to itself.
  return openText(trimmed(text), {
    ...holder,
    // What goes straight to the device has had all that its host adds.
    settings: { ...holder.settings, preset, prelude: isModule ? undefined : prelude },
    options: { from: language, stage },
    isLiteral: true,
    likelyMacros: { ...optionsIn(holder.settings, language, language).defines, ...defines },
  });
}

/** A fragment shader needs a precision, so one that has none gets more text from somewhere. */
const awaitsUnknownHost = ({ language, isForThree }: Literal, code: string, { preset, prelude }: Settings): boolean =>
  language === 'glsl' &&
  !isForThree &&
  (preset ?? prelude) === undefined &&
  stageOfCode(code) === 'fragment' &&
  hasEntryPoint(code, language) &&
  !/\bprecision\b|#\s*version/.test(code);

export async function judge(literal: Literal, holder: Holder): Promise<Verdict> {
  const { language, text, isModule, joining, isEdited } = literal;
  if (joining === 'checked' && !isModule) return { diagnostics: [] };
  if (!text) return { diagnostics: [], reason: 'its text is known only at run time' };
  const code = withoutComments(text.text);
  if (!holder.settings.preprocess && !isModule && OTHER_DIALECT[language].test(code))
    return { diagnostics: [], reason: 'it is written for another preprocessor' };

  const diagnostics = (await openLiteral(literal, text, holder)).check();
  const errors = diagnostics.filter(isError);
  const [first] = errors;
  if (!first || isModule) return { diagnostics, isValid: !first };
  const doubt = (warnings: FileDiagnostic[] = []): Verdict => ({
    diagnostics: warnings.map((error) => ({ ...error, severity: 'warning' })),
    reason: `it may be only a part of a shader: ${first.message}`,
  });
  if (joining || isEdited || errors.some(({ code }) => code === 'invalid-include')) return doubt();
  if (isAdvised(first)) return doubt([first]);
  const unknown = errors.filter(({ code }) => code === 'unknown-name');
  if (unknown.length === errors.length && awaitsUnknownHost(literal, code, holder.settings)) return doubt(unknown);
  if (hasEntryPoint(code, language) || /\bmainImage\b/.test(code)) return { diagnostics };
  if (language === 'glsl' || (first.code === 'syntax' && !WGSL_DECLARATION.test(code))) return doubt();
  // A name that it lacks may be another part's, but one that is nearly a name of its own is likely a slip.
  return unknown.length === 0 ? { diagnostics } : doubt(unknown.filter(({ help }) => help));
}
