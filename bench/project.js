// `sinter check` on a project of 1,000 shader files, beside `tsc` on the example app.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { shadersIn } from '../tests/support/shaders.js';
import { median, millisecondsOf, printTable } from './measure.js';

const FILES = 1000;
const ROUNDS = 5;

export const pattern = /\.(wgsl|vert|frag)$/;

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`${args.join(' ')}\n${stdout}${stderr.slice(-2000)}`);
}

/** Copies of the files, each set in a folder of its own. */
function fill(folder, files) {
  for (let i = 0; i < FILES; i++) {
    const [name, text] = files[i % files.length];
    const path = join(folder, `${Math.floor(i / files.length)}`, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

export default function project(shaders) {
  const root = mkdtempSync(join(tmpdir(), 'sinter-'));
  try {
    symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
    fill(join(root, 'whole'), shaders);
    fill(join(root, 'pieces'), shadersIn('examples/three-app/shaders', /\.(glsl|[vf]s)$/));
    node('dist/cli.js', 'types', 'examples/vite-app');
    const jobs = {
      '`tsc` on examples/vite-app': ['node_modules/typescript/bin/tsc', '-p', 'examples/vite-app'],
      "`sinter check`, the folder's shaders": ['dist/cli.js', 'check', join(root, 'whole')],
      '`sinter check`, pieces for three.js': [
        'dist/cli.js',
        'check',
        join(root, 'pieces/**/*.{glsl,vs,fs}'),
        '--preset',
        'three',
      ],
    };
    const rounds = Array.from({ length: ROUNDS }, () =>
      Object.values(jobs).map((args) => millisecondsOf(() => node(...args))),
    );
    const times = Object.keys(jobs).map((_, i) => median(rounds.map((round) => round[i])));
    printTable(
      `Wall time for ${FILES} files; the median of ${ROUNDS} rounds`,
      Object.keys(jobs).map((Job, i) => ({
        Job,
        ms: times[i].toFixed(0),
        'Of tsc': `${(times[i] / times[0]).toFixed(2)}×`,
      })),
    );
  } finally {
    rmSync(root, { recursive: true });
  }
}
