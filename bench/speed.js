import { check, compile, PASS_NAMES, reflect } from '../dist/index.js';
import { alternate, median, millisecondsOf, percent, printTable, saving, sum } from './measure.js';

const compiling = (options) => (source) => compile(source, options);

const JOBS = {
  check: (source) => check(source),
  reflect: (source) => reflect(source),
  'compile, none': compiling({ optimize: 'none' }),
  'compile, quick': compiling({ optimize: 'quick' }),
  'compile, speed': compiling({ optimize: 'speed' }),
  'compile, minify': compiling({ minify: true }),
};

export default async function speed(shaders) {
  const sources = shaders.map(([, source]) => source);
  const bytes = sum(sources.map((source) => Buffer.byteLength(source)));
  const overAll = (job) => () => millisecondsOf(() => sources.forEach(job));

  const times = (await alternate(Object.values(JOBS).map(overAll))).map(median);
  printTable(
    `${sources.length} files, ${(bytes / 1e6).toFixed(2)} MB; the median round`,
    Object.keys(JOBS).map((job, i) => ({
      Job: job,
      'MB/s': (bytes / times[i] / 1000).toFixed(1),
      'ms a shader': (times[i] / sources.length).toFixed(2),
    })),
  );

  const steps = profile(sources, true);
  const total = sum(steps.map(({ milliseconds }) => milliseconds));
  printTable(
    'Phases and passes at speed',
    steps.map(({ name, runs, milliseconds }) => ({
      Step: name,
      Runs: runs,
      ms: milliseconds.toFixed(1),
      Share: percent(milliseconds / total),
    })),
  );

  const [runsWithout, runsWith] = [profile(sources, false), steps].map((profiled) =>
    sum(profiled.filter(({ name }) => PASS_NAMES.includes(name)).map(({ runs }) => runs)),
  );
  const [without, withSet] = await alternate([false, true].map((skipSet) => overAll(compiling({ skipSet }))));
  printTable('The skip set at speed', [
    { Measure: 'pass runs', Without: runsWithout, With: runsWith, Saved: percent(1 - runsWith / runsWithout) },
    {
      Measure: 'compile ms (95% interval)',
      Without: median(without).toFixed(0),
      With: median(withSet).toFixed(0),
      Saved: saving(without, withSet),
    },
  ]);
}

/** The slowest step first. */
function profile(sources, skipSet) {
  const steps = new Map();
  const onTime = (name, milliseconds) => {
    if (!steps.has(name)) steps.set(name, { name, runs: 0, milliseconds: 0 });
    steps.get(name).runs++;
    steps.get(name).milliseconds += milliseconds;
  };
  for (const source of sources) compile(source, { skipSet, onTime });
  return [...steps.values()].sort((a, b) => b.milliseconds - a.milliseconds);
}
