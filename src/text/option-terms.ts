// The library names an option as its API spells it. A tool says it as its own user gives it.
import type { Diagnostic } from './diagnostic';

export interface Term {
  /** Takes the place of a setting such as `flipY: 'canvas'`. */
  setting?: (value: string) => string;
  /** A line to add where the option is named in any other way. */
  hint?: string;
}

/** By the option's name. */
export type Terms = Readonly<Record<string, Term>>;

export function respelled(text: string, terms: Terms): string {
  let result = text;
  for (const [option, { setting }] of Object.entries(terms)) {
    const pattern = new RegExp(`\\b${option}: (?:'(\\w+)'|(true|false))`, 'g');
    if (setting) result = result.replace(pattern, (_, word, truth) => setting(word ?? truth));
  }
  return result;
}

export const hintsFor = (text: string, terms: Terms): string[] =>
  Object.entries(terms).flatMap(([option, { setting, hint = [] }]) =>
    new RegExp(`\\b${option}\\b${setting ? '(?!: )' : ''}`).test(text) ? hint : [],
  );

/** In other diagnostics such a word is the shader's own: `flipY` is a common name for a uniform. */
const CODES_ABOUT_OPTIONS: readonly string[] = [
  'inexpressible',
  'unsupported',
  'unclear-api',
  'left-as-written',
  'base-index',
  'large-push-constants',
];

export const inTermsOf = <Found extends Diagnostic>(terms: Terms, diagnostics: readonly Found[]): Found[] =>
  diagnostics.map((diagnostic) => {
    const { code, help } = diagnostic;
    if (!help || !(CODES_ABOUT_OPTIONS.includes(code) || /' option|set preset: /.test(help))) return diagnostic;
    return { ...diagnostic, help: [respelled(help, terms), ...hintsFor(help, terms)].join('\n') };
  });
