// Runs generated programs with numbers of every width on lavapipe, as glslang compiles them and as Sinter does.
import '../tests/support/lavapipe.js';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { BATCH, shaderOf } from '../tests/support/widths/generate.js';
import { faultsAmong, ROUTES, seedsOf } from '../tests/support/widths/judge.js';

const USAGE = `usage: node scripts/widths.js [--first BATCH] [--batches N] [--route NAME]... [--out DIR] [--sinter FILE]

  --batches   how many batches of ${BATCH} programs (10)
  --route     all by default, of: ${ROUTES.join(', ')}
  --out       where failing programs are written (build/faults)
  --sinter    the entry of the build to judge (dist/index.js)`;

const { values } = parseArgs({
  options: {
    first: { type: 'string', default: '0' },
    batches: { type: 'string', default: '10' },
    route: { type: 'string', multiple: true, default: ROUTES },
    out: { type: 'string', default: 'build/faults' },
    sinter: { type: 'string', default: 'dist/index.js' },
    help: { type: 'boolean' },
  },
});
const [first, batches] = [values.first, values.batches].map(Number);
if (values.help || !(first >= 0 && batches >= 1 && values.route.every((route) => ROUTES.includes(route)))) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

const { compile } = await import(pathToFileURL(values.sinter));
let failed = 0;
for (let batch = first; batch < first + batches; batch++) {
  for (const { seed, fault } of faultsAmong(compile, seedsOf(batch), values.route)) {
    const file = join(values.out, `${seed}.widths.comp`);
    mkdirSync(values.out, { recursive: true });
    writeFileSync(file, shaderOf([seed]));
    console.log(`${file}: ${fault.trim()}`);
    failed++;
  }
  const done = batch + 1 - first;
  if (done % 10 === 0 || done === batches) console.log(`${done * BATCH - failed} of ${done * BATCH} programs agree`);
}
process.exitCode = failed === 0 ? 0 : 1;
