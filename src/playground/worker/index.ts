import { type CheckOptions, check, type Diagnostic, type Reflection, reflect, ShaderError } from '../../entries';
import { type Analysis, analyze } from '../../entries/amd';
import { inTermsOf } from '../../text/option-terms';
import { CONTROL_TERMS } from '../host';
import { failedReport, type Outcome, type Report } from '../report';
import type { State } from '../state';
import { assemblyOf } from './assembly';
import { outputOf } from './output';
import { stepsOf } from './passes';

self.onmessage = ({ data }: MessageEvent<State>) => self.postMessage(reportOn(data));

function reportOn(state: State): Report {
  const { source, language, tab } = state;
  const reading: CheckOptions = language === 'wgsl' ? { from: 'wgsl' } : { from: 'glsl', stage: language };
  const found = check(source, reading);
  if (found.some(({ severity }) => severity === 'error')) return failedReport(source, 'The shader has errors.', found);

  function attempt<Value>(work: () => Value): Outcome<Value> {
    try {
      return { value: work() };
    } catch (error) {
      if (error instanceof ShaderError) found.push(...error.diagnostics);
      return { reason: (error as Error).message };
    }
  }
  const declared = reflect(source, reading);
  const options = { ...reading, ...choicesIn(declared, state) };
  const output = attempt(() => outputOf(state, options, declared, found));
  const analysis = attempt(() => heaviestEntryPoint(state, options));
  const passes = tab === 'passes' ? attempt(() => stepsOf(state, options)) : undefined;
  const assembly = analysis.value ? attempt(() => assemblyOf(analysis.value)) : analysis;
  return {
    source,
    diagnostics: inTermsOf(CONTROL_TERMS, distinct(found)),
    declared,
    output,
    analysis,
    passes,
    assembly: tab === 'assembly' ? assembly : undefined,
  };
}

/** An edit may have removed an entry point or an override that the controls still name. */
function choicesIn({ entry, overrides }: Reflection, state: State): CheckOptions {
  const given = Object.entries(state.overrides).filter(([key]) => overrides.some(({ name }) => name === key));
  const chosen = Object.values(entry)
    .flat()
    .find(({ name }) => name === state.entryPoint);
  return { entryPoint: chosen?.name, overrides: given.length > 0 ? Object.fromEntries(given) : undefined };
}

function heaviestEntryPoint({ source, gpu, waveSize, tab }: State, options: CheckOptions): Analysis {
  const assembly = tab === 'assembly' && gpu === 'navi21';
  const analyses = analyze(source, { ...options, gpu, waveSize: gpu === 'raven' ? 64 : waveSize, assembly });
  if (analyses.length === 0) throw new RangeError('The shader has no entry point to analyse.');
  return analyses.reduce((most, next) => (next.pressure.peak.vgprs > most.pressure.peak.vgprs ? next : most));
}

/** Each call reads the source afresh, and so finds the same things to say. */
const distinct = (diagnostics: Diagnostic[]): Diagnostic[] => [
  ...new Map(diagnostics.map((found) => [`${found.span.start} ${found.message}`, found])).values(),
];
