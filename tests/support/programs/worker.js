// The process in which a `Judge` compiles and runs programs, since a miscompiled one may never end.
import { pathToFileURL } from 'node:url';
import { demandsOf, spirvError } from '../vulkan/index.js';
import { KINDS } from './kinds.js';
import { SUBJECTS } from './subjects.js';

const { compile, ShaderError } = await import(pathToFileURL(process.argv[2]));

const REFUSALS = ['inexpressible', 'unsupported'];

function differenceOf(expected, actual) {
  for (const [run, values] of expected.entries()) {
    const at = values.findIndex((value, i) => value !== actual[run][i]);
    if (at >= 0) return `run ${run}, word ${at}: expected ${values[at]}, got ${actual[run][at]}`;
  }
  return undefined;
}

/** SPIR-V must be valid, and ask no more of a device than any SPIR-V that it came from. */
function validate(output, input) {
  const error = spirvError(output);
  if (error) throw new Error(error);
  const gained = typeof input === 'string' ? [] : demandsOf(output).filter((it) => !demandsOf(input).includes(it));
  if (gained.length > 0) throw new Error(`unlike its input, it asks for ${gained.join(', ')}`);
}

/** Announces each step, so that a crash or a hang can be laid at its door. */
async function judge({ kind, source, routes }) {
  const verdict = { fault: null, agreeing: [], refusals: [] };
  let step;
  const begin = (kind, route) => {
    step = { kind, route };
    process.send({ step });
  };
  try {
    begin('invalid');
    const subject = SUBJECTS[kind](source);
    const expected = await subject.expected();
    const seen = new Set();
    for (const name of routes) {
      const route = KINDS[kind].routes[name];
      begin('invalid', name);
      const [input, options] = subject.inputOf(route);
      if (!input) continue;
      begin('compile', name);
      let compiled;
      try {
        compiled = compile(input, { ...options, verify: true });
      } catch (error) {
        const refusal = error instanceof ShaderError && error.diagnostics.find(({ severity }) => severity === 'error');
        if (!REFUSALS.includes(refusal?.code)) throw error;
        verdict.refusals.push({ route: name, message: refusal.message });
        continue;
      }
      const key = `${route.isSpecialised} ${compiled.code}`;
      if (!seen.has(key)) {
        begin('run', name);
        if (typeof compiled.code !== 'string') validate(compiled.code, input);
        const detail = differenceOf(expected, await subject.run(compiled, route));
        if (detail) return { ...verdict, fault: { kind: 'different', route: name, detail } };
      }
      seen.add(key);
      verdict.agreeing.push(name);
    }
    return verdict;
  } catch (error) {
    return { ...verdict, fault: { ...step, detail: error.message } };
  }
}

process.on('message', async (request) => process.send({ verdict: await judge(request) }));
process.on('disconnect', () => process.exit());
