// Feeds `compile`, or with --amd `analyze`, mutated and truncated copies of the shaders in some folders. Each must
// compile or get a diagnostic. With --read only the readers and the verifier run, which is many times quicker.
// usage: npm run fuzz -- [--amd | --read] [--first SEED] [--count N] [--out DIR] FOLDER...
import { mkdirSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import * as amd from '../dist/amd.js';
import { check, compile, ShaderError } from '../dist/index.js';
import { mangle } from '../tests/support/mutate.js';
import { GLSL_MUTATIONS } from '../tests/support/mutate-glsl.js';
import { mangleSpirv } from '../tests/support/mutate-spirv.js';
import { Random } from '../tests/support/random.js';
import { shadersIn } from '../tests/support/shaders.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    amd: { type: 'boolean' },
    read: { type: 'boolean' },
    first: { type: 'string', default: '1' },
    count: { type: 'string', default: '100000' },
    out: { type: 'string', default: 'build/fuzz' },
  },
});

const originals = positionals.flatMap((folder) => shadersIn(folder, /\.(wgsl|vert|frag|comp|spv)$/));
if (originals.length === 0) throw new Error('name a folder that has shaders');
mkdirSync(values.out, { recursive: true });

const tally = { compiled: 0, refused: 0, faults: 0 };

/** What went wrong, if anything did. The output has to pass the checker too. */
function faultIn(source, fileName, from, random) {
  // Vulkan's GLSL is read but not written.
  const isVulkanGlsl = from === 'glsl' && /^\s*#version (?!100|300)/m.test(source);
  const to = isVulkanGlsl || (from === 'spirv' && random.chance(0.5)) ? 'wgsl' : from;
  try {
    const { code } = compile(source, {
      from,
      to,
      fileName,
      verify: true,
      optimize: random.pick(['none', 'speed', 'size']),
      minify: random.chance(0.25),
    });
    tally.compiled++;
    const error = check(code, { from: to, fileName }).find(({ severity }) => severity === 'error');
    return error && `the output is invalid: ${error.message}`;
  } catch (error) {
    if (!(error instanceof ShaderError)) return error.message.split('\n')[0];
    tally.refused++;
    return undefined;
  }
}

function faultInReading(source, fileName, from) {
  try {
    const isRefused = check(source, { from, fileName }).some(({ severity }) => severity === 'error');
    if (!isRefused) compile(source, { from, fileName, to: 'ir', optimize: 'none', verify: true });
    tally[isRefused ? 'refused' : 'compiled']++;
    return undefined;
  } catch (error) {
    if (!(error instanceof ShaderError)) return error.message.split('\n')[0];
    tally.refused++;
    return undefined;
  }
}

function faultInAnalysis(source, fileName, from, random) {
  const gpu = random.pick(['navi21', ...amd.GPUS]);
  try {
    amd.analyze(source, { from, fileName, gpu, waveSize: gpu === 'raven' ? 64 : random.pick([32, 64]), verify: true });
    tally.compiled++;
  } catch (error) {
    if (!(error instanceof amd.ShaderError)) return error.message.split('\n')[0];
    tally.refused++;
  }
  return undefined;
}

for (let seed = Number(values.first), end = seed + Number(values.count); seed < end; seed++) {
  const random = new Random(seed);
  const [name, original] = random.pick(originals);
  const from = { '.wgsl': 'wgsl', '.spv': 'spirv' }[extname(name)] ?? 'glsl';
  const source =
    from === 'spirv'
      ? mangleSpirv(original, random)
      : mangle(original, random, from === 'glsl' ? GLSL_MUTATIONS : undefined);
  const fault = (values.amd ? faultInAnalysis : values.read ? faultInReading : faultIn)(source, name, from, random);
  if (!fault) continue;
  tally.faults++;
  const path = join(values.out, seed + extname(name));
  writeFileSync(path, source);
  console.log(`${path}: ${fault}`);
}
console.log(tally);
process.exitCode = tally.faults > 0 ? 1 : 0;
