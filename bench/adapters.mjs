// Sinter's adapters for the peer benchmark: `run --with bench/adapters.mjs`.
import { pathToFileURL } from 'node:url';

const LIBRARY = new URL('../dist/index.js', import.meta.url);

const adapter = (job, name, call, language = 'wgsl') => ({
  job,
  name,
  language,
  files: [LIBRARY],
  async load() {
    const sinter = await import(LIBRARY);
    return (source, stage) => call(sinter, source, stage);
  },
});

// No peer optimises WGSL. The nearest job is translating it, so those peers, whose list lies beside the running
// script, join `wgsl-compile` under names that say what each one writes.
const { default: peers } = await import(new URL('peers.mjs', pathToFileURL(process.argv[1])));
const translators = peers
  .filter(({ job }) => job === 'wgsl-to-spirv')
  .map((peer) => ({ ...peer, job: 'wgsl-compile', name: `${peer.name}, to SPIR-V` }));

export default [
  adapter('wgsl-validate', 'sinter', ({ check }, source) => {
    const error = check(source).find(({ severity }) => severity === 'error');
    if (error) throw new Error(error.message);
  }),
  adapter('wgsl-reflect', 'sinter', ({ reflect }, source) => void reflect(source)),
  adapter('wgsl-minify', 'sinter', ({ compile }, source) => compile(source, { minify: true }).code),
  adapter('wgsl-compile', 'sinter, to optimised WGSL', ({ compile }, source) => compile(source).code),
  adapter(
    'gles-minify',
    'sinter',
    ({ compile }, source, stage) => compile(source, { from: 'glsl', stage, minify: true }).code,
    'gles',
  ),
  adapter(
    'spirv-optimise',
    'sinter',
    ({ compile }, source) => compile(source, { from: 'spirv', optimize: 'size' }).code,
    'spirv',
  ),
  adapter(
    'spirv-to-wgsl',
    'sinter',
    ({ compile }, source) => compile(source, { from: 'spirv', to: 'wgsl' }).code,
    'spirv',
  ),
  ...translators,
];
