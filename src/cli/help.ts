import { PASS_NAMES } from '../entries';
import { COMMANDS, type Command, FLAGS, type Flag, isFlagOf } from './flags';

const USES: Record<Command, { usage: string; purpose: string; examples: string[] }> = {
  compile: {
    usage: 'FILE...',
    purpose: 'optimise, minify or translate',
    examples: [
      'blur.wgsl --override radius=4',
      'shaders --minify --out-dir dist/shaders',
      'sky.frag --to wgsl -D LIGHTS=4',
    ],
  },
  check: {
    usage: 'check FILE...',
    purpose: 'report errors and warnings',
    examples: ["check 'src/**/*.wgsl' --watch", 'check src --preset three'],
  },
  reflect: { usage: 'reflect FILE', purpose: 'print the interface as JSON', examples: ['reflect sky.frag --to wgsl'] },
  types: { usage: 'types FILE...', purpose: 'write a TypeScript declaration for each', examples: ['types shaders'] },
  link: {
    usage: 'link VERTEX FRAGMENT',
    purpose: 'compile two GLSL stages together',
    examples: ['link sky.vert sky.frag --to wgsl --out-dir dist'],
  },
  stats: {
    usage: 'stats FILE...',
    purpose: 'list registers and occupancy on an AMD GPU',
    examples: ['stats shaders --json --jobs 8 > after.jsonl'],
  },
  pressure: {
    usage: 'pressure FILE',
    purpose: 'show the live registers beside each line',
    examples: ['pressure lighting.wgsl --gpu gfx1100 --wave 32'],
  },
  asm: { usage: 'asm FILE', purpose: 'print the machine code for navi21', examples: ['asm blur.wgsl --wave 32'] },
  report: {
    usage: 'report BEFORE AFTER',
    purpose: 'compare two outputs of stats --json',
    examples: ['report before.jsonl after.jsonl --budget --tolerance instructions=2'],
  },
};

const SERVER = { usage: 'lsp --stdio', purpose: 'serve an editor, as a language server' };

const GLSLC_OPTIONS = [
  '-c -O -O0 -Os -g -w -Werror -fshader-stage=STAGE -mfmt=c|num',
  '--target-env=vulkan1.N --target-spv=spv1.N -M -MD -MF FILE -MT TARGET',
];

const row = (name: string, meaning: string): string => `${name.padEnd(32)} ${meaning}`;

const section = (title: string, rows: string[]): string => [`${title}:`, ...rows].join('\n  ');

/** A named command gets only what applies to it. */
export function helpText(command: Command): string {
  const commands = command === 'compile' ? COMMANDS : [command];
  const uses = commands.map((name) => USES[name]);
  const takes = (flag: string) => commands.some((name) => isFlagOf(name, flag));
  const options = Object.entries<Flag>(FLAGS)
    .filter(([name]) => takes(name))
    .map(([name, { short, value = '', help }]) => row(`${short ? `-${short},` : '   '} --${name} ${value}`, help));
  const passes = PASS_NAMES.join(', ').match(/\S.{0,95}(?= |$)/g) ?? [];
  const paragraphs = [
    section(
      'Usage',
      [...uses, ...(command === 'compile' ? [SERVER] : [])].map(({ usage, purpose }) =>
        row(`sinter ${usage}`, purpose),
      ),
    ),
    command === 'report'
      ? 'Either file may be - for standard input.'
      : 'A FILE may be a folder, a quoted glob, or - for standard input.',
    command === 'compile' && 'sinter COMMAND --help lists only the options of that command.',
    section('Options', options),
    command === 'compile' && section("glslc's options, for builds that make Vulkan's SPIR-V", GLSLC_OPTIONS),
    takes('skip-pass') && section('Passes', passes),
    section(
      'Examples',
      uses.flatMap(({ examples }) => examples.map((example) => `sinter ${example}`)),
    ),
    'Exit status: 0 for success, 1 for a bad shader or a broken budget, 2 for a wrong call.',
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
