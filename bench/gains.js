import { brotliCompressSync } from 'node:zlib';
import { compile, reflect } from '../dist/index.js';
import { errorOf, swiftShaderDevice } from '../tests/support/dawn.js';
import { createPipeline, entryPointsOf } from '../tests/support/pipelines.js';
import { alternate, median, millisecondsOf, percent, printTable, saving, sum } from './measure.js';

const FORMS = {
  source: (source) => source,
  stripped: (source) => compile(source, { minify: 'whitespace' }).code,
  speed: (source) => compile(source).code,
  minify: (source) => compile(source, { minify: true }).code,
  'minify and mangle': (source) => compile(source, { minify: true, mangle: true }).code,
};

export default async function gains(shaders) {
  const compiled = shaders.map(([, source]) => ({
    entryPoints: entryPointsOf(reflect(source)),
    ...Object.fromEntries(Object.entries(FORMS).map(([form, make]) => [form, make(source)])),
  }));
  printSizes(compiled);
  await printCreationTimes(compiled);
}

function printSizes(shaders) {
  const sizes = Object.keys(FORMS).map((form) => ({
    form,
    raw: sum(shaders.map((shader) => Buffer.byteLength(shader[form]))),
    brotli: sum(shaders.map((shader) => brotliCompressSync(shader[form]).length)),
  }));
  printTable(
    `Bytes in ${shaders.length} files, each compressed alone`,
    sizes.map(({ form, raw, brotli }) => ({
      Form: form,
      Raw: raw,
      'Of source': percent(raw / sizes[0].raw),
      Brotli: brotli,
      'Of its brotli': percent(brotli / sizes[0].brotli),
    })),
  );
}

async function printCreationTimes(shaders) {
  const device = await swiftShaderDevice();
  let serial = 0;
  const create = (shader, form) => {
    // Dawn shares modules of equal text, and their pipelines.
    const module = device.createShaderModule({ code: `${shader[form]}\n// ${serial++}` });
    for (const entry of shader.entryPoints) createPipeline(device, module, entry);
  };
  const runnable = [];
  for (const shader of shaders) if (!(await errorOf(device, () => create(shader, 'source')))) runnable.push(shader);

  const timeOf = (form) => async () => {
    let milliseconds = 0;
    const error = await errorOf(device, () => {
      for (const shader of runnable) milliseconds += millisecondsOf(() => create(shader, form));
    });
    if (error) throw new Error(error);
    // Dawn's objects go only with their wrappers, whose finalisers need a turn of the event loop.
    globalThis.gc();
    await new Promise(setImmediate);
    return milliseconds;
  };
  const forms = ['source', 'speed', 'minify and mangle'];
  const times = await alternate(forms.map(timeOf));
  printTable(
    `Creating modules and pipelines in Dawn, for the ${runnable.length} files that SwiftShader takes`,
    forms.map((form, i) => ({
      Form: form,
      'ms a shader': (median(times[i]) / runnable.length).toFixed(2),
      'Saved (95% interval)': i === 0 ? '' : saving(times[0], times[i]),
    })),
  );
}
