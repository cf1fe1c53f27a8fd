// Sinter's part in each job of the comparison with other compilers.
const LIBRARY = new URL('../dist/index.js', import.meta.url);

const adapter = (job, name, call) => ({
  job,
  name,
  language: job.split('-')[0],
  files: [LIBRARY],
  async load() {
    const sinter = await import(LIBRARY);
    return (source, stage) => call(sinter, source, stage);
  },
});

const compiler = (job, name, options) =>
  adapter(job, name, ({ compile }, source, stage) => {
    return compile(source, options.from === 'glsl' ? { ...options, stage } : options).code;
  });

export default [
  adapter('wgsl-validate', 'sinter', ({ check }, source) => {
    const error = check(source).find(({ severity }) => severity === 'error');
    if (error) throw new Error(error.message);
  }),
  adapter('wgsl-reflect', 'sinter', ({ reflect }, source) => void reflect(source)),
  compiler('wgsl-minify', 'sinter, minify', { minify: true }),
  compiler('wgsl-minify', 'sinter, minify and mangle', { minify: true, mangle: true }),
  compiler('wgsl-to-spirv', 'sinter, none', { to: 'spirv', optimize: 'none' }),
  compiler('wgsl-to-spirv', 'sinter, speed', { to: 'spirv' }),
  compiler('gles-minify', 'sinter, minify', { from: 'glsl', minify: true }),
  compiler('vulkan-to-wgsl', 'sinter, speed', { from: 'glsl', to: 'wgsl' }),
  compiler('spirv-optimise', 'sinter, speed', { from: 'spirv' }),
  compiler('spirv-to-wgsl', 'sinter, speed', { from: 'spirv', to: 'wgsl' }),
];
