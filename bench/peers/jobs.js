// Each job, in Node or in a page, as Sinter and the fastest other compiler that runs in a page do it. `load` imports a tool and gives a
// function of a source and its stage, which throws for a shader that the tool refuses.
import adapters from '../adapters.mjs';

const installed = (path) => new URL(`node_modules/${path}`, import.meta.url);

const isInPage = 'document' in globalThis;

const bytesOf = async (url) =>
  isInPage ? (await fetch(url)).arrayBuffer() : (await import('node:fs')).readFileSync(url);

async function loadNaga() {
  if (!isInPage) return import('naga-wasm');
  const naga = await import(installed('naga-wasm/dist/index.js'));
  await naga.init();
  return naga;
}

const sinter = (job, name) => adapters.find((each) => each.job === job && each.name === name);

const nagaChecker = {
  name: 'naga-wasm',
  async load() {
    const { parseWgsl, validate } = await loadNaga();
    return (source) => {
      const module = parseWgsl(source);
      validate(module).free();
      module.free();
    };
  },
};

const nagaFromSpirv = {
  name: 'naga-wasm',
  async load() {
    const { translate } = await loadNaga();
    return (source) => translate({ from: 'spirv', to: 'wgsl', source });
  },
};

const reflector = {
  name: 'wgsl_reflect',
  async load() {
    const { WgslReflect } = await import(installed('wgsl_reflect/wgsl_reflect.module.js'));
    return (source) => new WgslReflect(source).getBindGroups();
  },
};

/** It is built for a bundler, which would join its two halves. */
const transpiler = {
  name: 'wgsl-wasm-transpiler (naga)',
  async load() {
    const half = (extension) => installed(`wgsl-wasm-transpiler-bundler/wgsl_wasm_transpiler_bg.${extension}`);
    const bindings = await import(half('js'));
    const module = new WebAssembly.Module(await bytesOf(half('wasm')));
    const { exports } = new WebAssembly.Instance(module, { [WebAssembly.Module.imports(module)[0].module]: bindings });
    bindings.__wbg_set_wasm(exports);
    exports.__wbindgen_start();
    return (source) => atob(bindings.compileShader(source, 'spirv'));
  },
};

const webNaga = {
  name: 'web-naga',
  async load() {
    const { initSync, GlslFrontend, ShaderStage } = await import(installed('web-naga/web_naga.js'));
    initSync({ module: await bytesOf(installed('web-naga/web_naga_bg.wasm')) });
    return (source, stage) => {
      const frontend = GlslFrontend.new();
      const module = frontend.parse(source, ShaderStage[stage[0].toUpperCase() + stage.slice(1)]);
      module.to_wgsl();
      for (const handle of [module, frontend]) handle.free();
    };
  },
};

const spglsl = {
  name: 'spglsl (ANGLE)',
  needsNode: true,
  async load() {
    const { spglslAngleCompile } = (await import('spglsl')).default;
    return async (mainSourceCode, language) => {
      const options = { mainSourceCode, language, compileMode: 'Optimize', minify: true, mangle: true };
      if (!(await spglslAngleCompile(options)).valid) throw new Error('refused');
    };
  },
};

/** Nothing optimises SPIR-V in a page. This starts a process for each shader, and has to be on the PATH. */
const spirvOpt = {
  name: 'spirv-opt -O, native',
  needsNode: true,
  isNative: true,
  async load() {
    const { execFileSync } = await import('node:child_process');
    return (input) => execFileSync('spirv-opt', ['-O', '-', '-o', '-'], { input, stdio: 'pipe', maxBuffer: 2 ** 28 });
  },
};

export const JOBS = [
  { title: 'Check WGSL', sides: [sinter('wgsl-validate', 'sinter'), nagaChecker] },
  { title: 'Reflect WGSL', sides: [sinter('wgsl-reflect', 'sinter'), reflector] },
  { title: 'WGSL to SPIR-V, `none`', sides: [sinter('wgsl-to-spirv', 'sinter, none'), transpiler] },
  { title: 'WGSL to SPIR-V, `speed`', sides: [sinter('wgsl-to-spirv', 'sinter, speed'), transpiler] },
  { title: 'Vulkan GLSL to WGSL, `speed`', sides: [sinter('vulkan-to-wgsl', 'sinter, speed'), webNaga] },
  { title: 'SPIR-V to WGSL, `speed`', sides: [sinter('spirv-to-wgsl', 'sinter, speed'), nagaFromSpirv] },
  { title: 'Minify GLSL ES', sides: [sinter('gles-minify', 'sinter, minify'), spglsl] },
  { title: 'Optimise SPIR-V, `speed`', sides: [sinter('spirv-optimise', 'sinter, speed'), spirvOpt] },
];
