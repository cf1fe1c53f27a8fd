// Sinter's part in each job of the comparison with other compilers. Each loads the smallest entry that does its job.

function adapter(job, name, entry, call) {
  const file = new URL(`../dist/${entry}.js`, import.meta.url);
  return {
    job,
    name,
    language: job.split('-')[0],
    files: [file],
    async load() {
      const sinter = await import(file);
      return (source, stage) => call(sinter, source, stage);
    },
  };
}

const compiler = (job, name, entry, options) =>
  adapter(job, name, entry, ({ compile }, source, stage) => {
    return compile(source, options.from === 'glsl' ? { ...options, stage } : options).code;
  });

export default [
  adapter('wgsl-validate', 'sinter', 'check', ({ check }, source) => {
    const error = check(source).find(({ severity }) => severity === 'error');
    if (error) throw new Error(error.message);
  }),
  adapter('wgsl-reflect', 'sinter', 'check', ({ reflect }, source) => void reflect(source)),
  compiler('wgsl-minify', 'sinter, minify', 'wgsl', { minify: true }),
  compiler('wgsl-minify', 'sinter, minify and mangle', 'wgsl', { minify: true, mangle: true }),
  compiler('wgsl-to-spirv', 'sinter, none', 'index', { to: 'spirv', optimize: 'none' }),
  compiler('wgsl-to-spirv', 'sinter, speed', 'index', { to: 'spirv' }),
  compiler('gles-minify', 'sinter, minify', 'glsl', { from: 'glsl', minify: true }),
  compiler('vulkan-to-wgsl', 'sinter, speed', 'index', { from: 'glsl', to: 'wgsl' }),
  compiler('spirv-optimise', 'sinter, speed', 'spirv', { from: 'spirv' }),
  compiler('spirv-to-wgsl', 'sinter, speed', 'index', { from: 'spirv', to: 'wgsl' }),
];
