import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { KINDS } from './kinds.js';

const BUILT = fileURLToPath(new URL('../../../dist/index.js', import.meta.url));

/** For one step. SwiftShader inlines every call, and can take half a minute over the result. */
const PATIENCE_MS = 60_000;
const GRACE_MS = 2000;

/** Dawn frees a pipeline only when the garbage collector gets to it. */
const PROGRAMS_PER_PROCESS = 250;

/** Runs a program before and after the built package has compiled it, on SwiftShader. */
export class Judge {
  #worker;
  #count = 0;
  #env;
  #sinter;

  /** `driver` is the ICD file of a Vulkan driver to use in SwiftShader's place, and `sinter` another build's entry. */
  constructor({ driver, sinter = BUILT } = {}) {
    this.#env = driver ? { ...process.env, SINTER_VULKAN_DRIVER: driver } : process.env;
    this.#sinter = sinter;
  }

  /**
   * The names of the `agreeing` routes, the `refusals` as `{ route, message }`, and the first `fault` or null. A fault
   * has a `route`, a `detail` and a `kind`: `invalid` (the source does not run), `compile` (Sinter fails), `run` (the
   * output is invalid, or does not run) or `different`.
   */
  verdictOn(kind, source, routes = Object.keys(KINDS[kind].routes)) {
    if (++this.#count % PROGRAMS_PER_PROCESS === 0) this.close();
    this.#worker ??= fork(new URL('worker.js', import.meta.url), [this.#sinter], {
      env: this.#env,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const worker = this.#worker;
    return new Promise((resolve) => {
      let step = { kind: 'invalid' };
      const finish = (verdict) => {
        clearTimeout(timer);
        worker.removeAllListeners('message').removeAllListeners('exit');
        resolve(verdict);
      };
      const abandon = (detail) => {
        finish({ fault: { ...step, detail }, agreeing: [], refusals: [] });
        this.close();
      };
      const timer = setTimeout(abandon, PATIENCE_MS, `no answer in ${PATIENCE_MS / 1000} s`);
      worker.on('exit', () => abandon('the process died (is the package built?)'));
      worker.on('message', (message) => {
        // A program that crashes the driver takes the context with it, and the next would be blamed.
        if (message.verdict?.fault) this.close();
        if (message.verdict) return finish(message.verdict);
        step = message.step;
        timer.refresh();
      });
      worker.send({ kind, source, routes });
    });
  }

  /** A worker that is let go first takes its browser with it, even one that is stuck in a shader. */
  close() {
    const worker = this.#worker;
    this.#worker = undefined;
    if (!worker?.connected) return;
    const timer = setTimeout(() => worker.kill('SIGKILL'), GRACE_MS);
    worker.on('exit', () => clearTimeout(timer)).disconnect();
  }
}

export const hasTimedOut = ({ detail }) => detail.includes('no answer in');

/** The first line of a message, without names and numbers. */
export const gistOf = (message) => message.split('\n')[0].replace(/'[^']*'|[%@][\w.]+|\d+/g, '_');

/** What stays the same while a program shrinks. */
export const signatureOf = ({ kind, detail }) => (kind === 'different' ? kind : `${kind}: ${gistOf(detail)}`);
