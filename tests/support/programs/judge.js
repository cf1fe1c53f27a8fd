import { fork } from 'node:child_process';
import { OVERRIDES } from './generate.js';

/** The options that each program is compiled with. Its float arithmetic is exact, so fast maths must agree too. */
export const VARIANTS = {
  none: { optimize: 'none' },
  quick: { optimize: 'quick' },
  speed: { optimize: 'speed' },
  size: { optimize: 'size' },
  minified: { optimize: 'size', minify: true },
  specialised: { optimize: 'speed', overrides: OVERRIDES, fastMath: true, minify: true },
  'spirv-none': { optimize: 'none', to: 'spirv' },
  spirv: { optimize: 'speed', to: 'spirv' },
};

/** SwiftShader inlines every call, and can take half a minute over the result. */
const PATIENCE_MS = 120_000;

export const TIMED_OUT = `no answer in ${PATIENCE_MS / 1000} s`;

/** Dawn frees a pipeline only when the garbage collector gets to it. */
const PROGRAMS_PER_PROCESS = 250;

/** Runs a program before and after the built package has compiled it, on SwiftShader. */
export class Judge {
  #worker;
  #count = 0;
  #env;

  /** `driver` is the ICD file of a Vulkan driver to use in SwiftShader's place. */
  constructor(driver) {
    this.#env = driver ? { ...process.env, SINTER_VULKAN_DRIVER: driver } : process.env;
  }

  /**
   * Null if all variants agree with the source, or else the first `{ kind, variant, detail }`. The kinds are `invalid`
   * (Dawn refuses the source), `compile` (Sinter fails), `run` (Dawn refuses the output) and `different`.
   */
  faultOf(source, variants = Object.keys(VARIANTS)) {
    if (++this.#count % PROGRAMS_PER_PROCESS === 0) this.close();
    this.#worker ??= fork(new URL('worker.js', import.meta.url), {
      env: this.#env,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const worker = this.#worker;
    return new Promise((resolve) => {
      let step = { kind: 'invalid' };
      const finish = (fault) => {
        clearTimeout(timer);
        worker.removeAllListeners('message').removeAllListeners('exit');
        resolve(fault);
      };
      const abandon = (detail) => {
        finish({ ...step, detail });
        this.close();
      };
      const timer = setTimeout(abandon, PATIENCE_MS, TIMED_OUT);
      worker.on('exit', () => abandon('the process died (is the package built?)'));
      worker.on('message', (message) => {
        if (message.step) step = message.step;
        else finish(message.fault);
      });
      worker.send({ source, variants: variants.map((name) => [name, VARIANTS[name]]) });
    });
  }

  close() {
    this.#worker?.kill('SIGKILL');
    this.#worker = undefined;
  }
}

/** What stays the same while a program shrinks: the gist of the message, without names and numbers. */
export function signatureOf({ kind, detail }) {
  if (kind === 'different') return kind;
  return `${kind}: ${detail.split('\n')[0].replace(/'[^']*'|[%@][\w.]+|\d+/g, '_')}`;
}
