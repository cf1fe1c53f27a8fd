// Compiles a shader once for each setting of its open macros, and merges the results.

import { MAX_SETTINGS } from '../../../assembly/shared/limits';
import { DEVICE_MACRO, Setting } from '../../glsl/setting';
import { type Diagnostic, ShaderError } from '../../text/diagnostic';
import type { CompileResult } from '../compile';
import { merge } from './merge';
import { cut, joined, type Passage } from './passage';

export interface Variant {
  setting: Setting;
  result: CompileResult | ShaderError;
}

export type Compile = (setting: Setting) => CompileResult;

/** Directives are merged apart from code, since some drivers take no `#extension` after code that they skip. */
type Parts = [directives: Passage[], code: Passage[]];

const LINES = /.*\n|.+/g;
const PHRASES = /#.*\n|[,;(){}]|[^,;(){}]+/g;

/** The characters of a conditional, less its macro. */
const CONDITIONAL_LENGTH = 23;

export function caught<Result>(work: () => Result): Result | ShaderError {
  try {
    return work();
  } catch (error) {
    if (error instanceof ShaderError) return error;
    throw error;
  }
}

/** Gives nothing where one setting cannot be compiled, and leaves the reason as the obstacle of the usual one. */
export function mergeVariants(usual: Variant, compile: Compile, minify: boolean): Passage | undefined {
  const hostMacros = new Set<string>();
  let codes = '';
  let count = 1;
  let version = '';

  function partsOf({ setting, result }: Variant): Parts | undefined {
    const alternatives = setting.alternatives();
    count += alternatives.length;
    if (count > MAX_SETTINGS) setting.obstruct(`its macros can be set in over ${MAX_SETTINGS} ways`);
    if (result instanceof ShaderError) setting.obstacle ??= failureOf(setting, result);
    usual.setting.obstacle ??= setting.obstacle;
    if (setting.obstacle || result instanceof ShaderError) return undefined;

    for (const name of setting.answers.keys()) if (!DEVICE_MACRO.test(name)) hostMacros.add(name);
    codes += ` ${result.code}`;
    const passages = cut(result.code, result.map, minify ? PHRASES : LINES);
    if (passages[0].text.startsWith('#version')) version = (passages.shift() as Passage).text;
    const directives = passages.splice(
      0,
      passages.findIndex(({ text }) => text[0] !== '#'),
    );
    let parts: Parts = [directives, passages];
    for (const answers of alternatives.reverse()) {
      const other = new Setting(answers);
      const others = partsOf({ setting: other, result: caught(() => compile(other)) });
      if (!others) return undefined;
      const [macro, isSet] = answers[answers.length - 1];
      const [on, off] = isSet ? [others, parts] : [parts, others];
      parts = [merge(macro, on[0], off[0], 1), merge(macro, on[1], off[1], (CONDITIONAL_LENGTH + macro.length) / 2)];
    }
    return parts;
  }

  const parts = partsOf(usual);
  const collision = [...hostMacros].find((name) => new RegExp(`\\b${name}\\b`).test(codes));
  if (collision) usual.setting.obstruct(`the host's macro would replace the name '${collision}' in compiled code`);
  return parts && !collision ? joined([version, ...parts.flat()]) : undefined;
}

/** The setting may be one that never occurs, but any error other than an `#error` may also be a mistake. */
function failureOf({ answers, given }: Setting, { diagnostics }: ShaderError): Diagnostic {
  const { code, message, span } = diagnostics.find(({ severity }) => severity === 'error') as Diagnostic;
  const telling = [...answers].filter(([, isSet], i) => isSet || i === (given.length || answers.size) - 1);
  const macros = telling.map(([name, isSet]) => `${isSet ? 'with' : 'without'} ${name}`).join(', ');
  const severity = code === 'error-directive' ? 'info' : 'warning';
  return { severity, code: 'left-as-written', message: `${macros}: ${message}`, span };
}
