// The process in which a `Judge` compiles and runs programs, since a miscompiled one may never end.
import { compile } from '../../../dist/index.js';
import { runComputeEach } from '../dawn.js';
import { runSpirv } from '../vulkan/index.js';
import { OVERRIDES, RUNS } from './generate.js';

/** Dawn does not zero a variable again on a loop's next trip, so the reference spells each zero out. */
const withExplicitZeros = (source) => source.replace(/\bvar (\w+): ([^=;]+);/g, 'var $1 = $2();');

async function resultsOf(compiled, constants) {
  const { code } = compiled;
  const buffers =
    typeof code === 'string' ? await runComputeEach(code, RUNS, { constants }) : runSpirv(compiled, RUNS, constants);
  return buffers.map((buffer) => new Uint32Array(buffer));
}

function differenceOf(expected, actual) {
  for (const [run, words] of expected.entries()) {
    const at = words.findIndex((word, i) => word !== actual[run][i]);
    if (at >= 0) return `run ${run}, word ${at}: expected ${words[at]}, got ${actual[run][at]}`;
  }
  return undefined;
}

/** Announces each step, so that a crash or a hang can be laid at its door. */
async function judge({ source, variants }) {
  let step;
  const begin = (kind, variant) => {
    step = { kind, variant };
    process.send({ step });
  };
  try {
    begin('invalid');
    const expected = await resultsOf({ code: withExplicitZeros(source) }, OVERRIDES);
    const seen = new Set();
    for (const [variant, options] of variants) {
      begin('compile', variant);
      const compiled = compile(source, { ...options, verify: true });
      if (seen.has(compiled.code)) continue;
      seen.add(compiled.code);
      begin('run', variant);
      const detail = differenceOf(expected, await resultsOf(compiled, options.overrides ? undefined : OVERRIDES));
      if (detail) return { kind: 'different', variant, detail };
    }
    return null;
  } catch (error) {
    return { ...step, detail: error.message };
  }
}

process.on('message', async (request) => process.send({ fault: await judge(request) }));
process.on('disconnect', () => process.exit());
