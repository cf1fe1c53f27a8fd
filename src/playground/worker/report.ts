import {
  type CheckOptions,
  check,
  type Diagnostic,
  type Reflection,
  reflect,
  ShaderError,
  type Source,
} from '../../entries';
import { type Analysis, analyze } from '../../entries/amd';
import { inTermsOf } from '../../text/option-terms';
import { CONTROL_TERMS } from '../host';
import { readingOf } from '../likely-language';
import { askFor, failedReport, type Outcome, type Report } from '../report';
import type { State } from '../state';
import { assemblyOf } from './assembly';
import { inputOf } from './input';
import { outputOf } from './output';
import { stepsOf } from './passes';

export function reportOn(state: State): Report {
  const { source, text, placed, analysed, placedInAnalysed } = inputOf(state);
  const reading = readingOf(state.language);
  const found = check(source, reading).map(placed);
  if (found.some(({ severity }) => severity === 'error')) return failedReport(text, 'The shader has errors.', found);

  const declared = reflect(source, reading);
  const options = { ...reading, ...choicesIn(declared, state) };
  const unset = unsetOverrides(declared, options);
  let wanted: string[] = [];

  function attempt<Value>(work: () => Value, place = placed): Outcome<Value> {
    try {
      return { value: work() };
    } catch (error) {
      if (!(error instanceof ShaderError)) return { reason: (error as Error).message };
      const errors = error.diagnostics.map(place);
      // That is no fault of the shader, and its field asks for it.
      if (unset.length > 0 && errors.some(({ message }) => LACKS_VALUE.test(message))) {
        wanted = unset;
        return { reason: `${askFor(unset)}, above the source.` };
      }
      found.push(...errors);
      return { reason: new ShaderError(errors).message };
    }
  }
  const warnings: Diagnostic[] = [];
  const output = attempt(() => outputOf(source, state, options, declared, warnings));
  const analysis = attempt(() => heaviestEntryPoint(analysed, state, options), placedInAnalysed);
  const passes = state.tab === 'passes' ? attempt(() => stepsOf(source, state, options)) : undefined;
  const assembly = analysis.value ? attempt(() => assemblyOf(analysis.value)) : analysis;
  return {
    source: text,
    diagnostics: inTermsOf(CONTROL_TERMS, distinct([...found, ...warnings.map(placed)])),
    declared,
    wanted,
    output,
    analysis,
    passes,
    assembly: state.tab === 'assembly' ? assembly : undefined,
  };
}

const LACKS_VALUE = / has no (?:value|default)\b/;

/** An edit may have removed an entry point or an override that the controls still name. */
function choicesIn({ entry, overrides }: Reflection, state: State): CheckOptions {
  const given = Object.entries(state.overrides).filter(([key]) => overrides.some(({ name }) => name === key));
  const chosen = Object.values(entry)
    .flat()
    .find(({ name }) => name === state.entryPoint);
  return { entryPoint: chosen?.name, overrides: given.length > 0 ? Object.fromEntries(given) : undefined };
}

/** Those that the chosen entry points use, and that have neither a default nor a value. */
function unsetOverrides(
  { entry, overrides }: Reflection,
  { entryPoint, overrides: given = {} }: CheckOptions,
): string[] {
  const chosen = Object.values(entry).flatMap((list) => list.filter(({ name }) => !entryPoint || name === entryPoint));
  const used = new Set(chosen.flatMap(({ overrides }) => overrides.map(({ name }) => name)));
  return overrides.flatMap(({ name, required }) =>
    required && used.has(name) && !Object.hasOwn(given, name) ? name : [],
  );
}

function heaviestEntryPoint(source: Source, { gpu, waveSize, tab }: State, options: CheckOptions): Analysis {
  const assembly = tab === 'assembly';
  const analyses = analyze(source, { ...options, gpu, waveSize: gpu === 'raven' ? 64 : waveSize, assembly });
  if (analyses.length === 0) throw new RangeError('The shader has no entry point to analyse.');
  const heaviest = analyses.reduce((most, next) => (next.pressure.peak.vgprs > most.pressure.peak.vgprs ? next : most));
  // As in `sinter pressure`, a line that calls a function has that function's demand too.
  const lines = heaviest.pressure.files.find(({ file }) => file === undefined)?.lines ?? [];
  return { ...heaviest, pressure: { ...heaviest.pressure, lines } };
}

/** Each call reads the source afresh, and so finds the same things to say. */
const distinct = (diagnostics: Diagnostic[]): Diagnostic[] => [
  ...new Map(diagnostics.map((found) => [`${found.span.start} ${found.message}`, found])).values(),
];
