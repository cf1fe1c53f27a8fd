// Takes the command lines that builds give glslc, by spelling them as Sinter's own.
import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { languageOfFile } from '../project/kinds';
import { overruled } from '../project/settings';
import { type Build, type Call, parseCall } from './arguments';
import { escaped } from './build-outputs';
import { STAGES, stageNamed } from './flag-values';
import { COMMANDS, FLAGS, type Flag, isAnalysing } from './flags';
import { STANDARD_STREAM } from './inputs';
import { CallError } from './status';

/** An option with its value. An input has no name. */
interface Word {
  name?: string;
  value?: string;
}

/** The latest SPIR-V that every device of each version takes. */
const SPIRV_OF_ENVIRONMENT = {
  vulkan: '1.0',
  'vulkan1.0': '1.0',
  'vulkan1.1': '1.3',
  'vulkan1.2': '1.5',
  'vulkan1.3': '1.6',
  'vulkan1.4': '1.6',
};
const SPIRV_VERSIONS = ['spv1.0', 'spv1.1', 'spv1.2', 'spv1.3', 'spv1.4', 'spv1.5', 'spv1.6'];

/** These say nothing of the output's language, so they suit any call. */
const SYNONYMS = new Map([
  ['-O', '--optimize=speed'],
  ['-O0', '--optimize=none'],
  ['-Os', '--optimize=size'],
  ['-g', '--debug'],
]);
const ONLY_GLSLCS = /^(-[cESx]|-M[MDFT]?|-f[a-z].*|-mfmt|-std|-Werror|--target-(env|spv))$/;
const STAGE_EXTENSION = /\.(vert|frag|comp)$/;
const UNREAD_EXTENSION = /\.(tesc|tese|geom|mesh|task|rgen|rint|rahit|rchit|rmiss|rcall|hlsl|spvasm)(\.glsl)?$/i;

/** Whatever the source holds, nothing is done to make up for another API. */
const AS_VULKANS = { remapDepth: false, flipY: 'none', provokingVertex: 'first' } as const;

export const ONLY_JOBS = '--batch takes only --jobs; the rest goes on the lines of its file';

const keysOf = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table & string)[];

/** The call, or the text to print in its place. `isGlslc` says that the command was run under that name. */
export function parseCommandLine(args: string[], isGlslc = false): Call | string {
  if (!isGlslc && isAnalysing(args[0])) return parseAnalysingCall(args[0], args.slice(1));
  if (!isGlslc && COMMANDS.some((name) => name !== 'compile' && name === args[0])) return parseCall(args);
  const words = wordsOf(args);
  if (isGlslc || words.some(({ name = '' }) => ONLY_GLSLCS.test(name))) return parseGlslcCall(words);
  if (!words.some(({ name = '' }) => SYNONYMS.has(name))) return parseCall(args);
  const call = parseCall(spelled(words));
  return typeof call !== 'string' && suitsGlslc(call) ? parseGlslcCall(words) : call;
}

/** It goes from GLSL to a file whose name is not that of a text. */
const suitsGlslc = ({ paths, flags, options }: Call): boolean =>
  flags.output !== undefined &&
  flags.to === undefined &&
  (options.to ?? 'spirv') === 'spirv' &&
  paths.every((path) => (options.from ?? languageOfFile(path) ?? 'glsl') === 'glsl');

function wordsOf(args: string[]): Word[] {
  const words: Word[] = [];
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    if (arg === '--') return [...words, ...args.slice(i + 1).map((value) => ({ value }))];
    if (arg === '-O' && isLevel(args[i + 1])) words.push({ name: '--optimize', value: args[++i] });
    else if (SYNONYMS.has(arg)) words.push({ name: arg });
    else if (!/^-./.test(arg)) words.push({ value: arg });
    else {
      const [, name = arg, attached] =
        /^(--[^=]+|-(?:f[^=]+|mfmt|std))=(.*)/s.exec(arg) ?? /^(-M[FT]|-[xoDUIj])(.+)/s.exec(arg) ?? [];
      // An option in the place of a value means that the value was lost.
      const isNext = attached === undefined && takesValue(name) && !/^-./.test(args[i + 1] ?? '--');
      words.push({ name, value: isNext ? args[++i] : attached });
    }
  }
  return words;
}

/** A word that names no file was meant as a level, if a wrong one. */
const isLevel = (word = '-'): boolean =>
  /^(none|quick|speed|size)$/.test(word) || (/^\w*$/.test(word) && !existsSync(word));

const takesValue = (option: string): boolean =>
  /^(-M[FT]|-x|--target-(env|spv))$/.test(option) ||
  Object.entries<Flag>(FLAGS).some(
    ([name, { type, short }]) => type === 'string' && (option === `--${name}` || option === `-${short}`),
  );

function spelled(words: Word[]): string[] {
  const options = words.flatMap(({ name, value }) => {
    if (name === undefined) return [];
    if (value === undefined) return SYNONYMS.get(name) ?? name;
    return name.startsWith('--') ? `${name}=${value}` : value ? name + value : [name, value];
  });
  return [...options, '--', ...words.flatMap(({ name, value = '' }) => (name ? [] : value))];
}

/** What a glslc call says beside Sinter's own options. */
interface Request {
  inputs: { path: string; stage?: string }[];
  own: Word[];
  /** The last value of each of the other flags. */
  given: Map<string, string>;
}

const CHOICES: Record<string, readonly string[]> = {
  '--target-env': keysOf(SPIRV_OF_ENVIRONMENT),
  '--target-spv': SPIRV_VERSIONS,
  '-fshader-stage': keysOf(STAGES),
  '-fentry-point': ['main'],
  '-mfmt': ['bin', 'c', 'num'],
  '-x': ['glsl'],
};

function requestOf(words: Word[]): Request {
  const request: Request = { inputs: [], own: [], given: new Map() };
  const { inputs, own, given } = request;
  for (const word of words) {
    const { name, value = '' } = word;
    if (name && !value && !SYNONYMS.has(name) && takesValue(name)) throw new CallError(`${name} needs a value`);
    if (name === undefined) {
      if (UNREAD_EXTENSION.test(value) && !given.has('-fshader-stage'))
        throw new CallError(`${value} is not a vertex, fragment or compute shader in GLSL`);
      inputs.push({ path: value, stage: stageNamed(given.get('-fshader-stage') ?? '') });
    } else if (name in CHOICES) {
      if (!CHOICES[name].includes(value))
        throw new CallError(`${name} takes ${CHOICES[name].join(', ')}; not '${value}'`);
      given.set(name, value);
    } else if (/^(-M[FT]|-o|--output)$/.test(name)) {
      given.set(name === '--output' ? '-o' : name, value);
    } else if (/^-([cwM]|MD|MM|Werror|fpreserve-bindings)$/.test(name)) given.set(name === '-MM' ? '-M' : name, '');
    else if (ONLY_GLSLCS.test(name)) throw new CallError(`Sinter does not have glslc's ${name}`);
    // glslc defines a macro with no value as empty, and not as 1.
    else own.push(name === '-D' && /^[^=]+$/.test(value) ? { name, value: `${value}=` } : word);
  }
  return request;
}

function refuseConflicts({ inputs, own, given }: Request): void {
  const loose = ['-MF', '-MT'].find((name) => given.has(name));
  if (loose && !given.has('-M') && !given.has('-MD')) throw new CallError(`${loose} needs -MD or -M`);
  if (inputs.length < 2) return;
  const single = loose ?? (given.has('-o') && '-o');
  if (single) throw new CallError(`${single} takes one input, not ${inputs.length}`);
  if (!given.has('-c') && !given.has('-M') && !hasOutDir(own))
    throw new CallError(`${inputs.length} inputs need -c or --out-dir`);
}

const hasOutDir = (own: Word[]): boolean => own.some(({ name }) => name === '--out-dir');

/** The name that `-c` gives an output, in the working folder. */
const objectOf = (path: string): string =>
  path === STANDARD_STREAM ? 'a.spv' : `${basename(path, STAGE_EXTENSION.test(path) ? '' : extname(path))}.spv`;

function outputOf(path: string, { own, given }: Request): string | undefined {
  if (given.has('-M')) return given.get('-MF') ?? given.get('-o') ?? STANDARD_STREAM;
  return given.get('-o') ?? (hasOutDir(own) ? undefined : given.has('-c') ? objectOf(path) : 'a.spv');
}

function buildOf(path: string, { given }: Request): Build {
  const isRule = given.has('-M');
  return {
    format: isRule ? 'rule' : ((given.get('-mfmt') ?? 'bin') as Build['format']),
    depfile: !isRule && given.has('-MD') && (given.get('-MF') ?? true),
    target: given.get('-MT') ?? (isRule ? escaped(objectOf(path)) : undefined),
    warnings: isRule || given.has('-w') ? 'hidden' : given.has('-Werror') ? 'errors' : 'shown',
  };
}

function callFor({ path, stage }: Request['inputs'][number], request: Request): Call | string {
  const { own, given } = request;
  const environment = (given.get('--target-env') ?? 'vulkan') as keyof typeof SPIRV_OF_ENVIRONMENT;
  const output = outputOf(path, request);
  // Sinter's own options come later, and so overrule these.
  const call = parseCall([
    '--to=spirv',
    '--optimize=none',
    `--spirv-version=${given.get('--target-spv')?.slice('spv'.length) ?? SPIRV_OF_ENVIRONMENT[environment]}`,
    ...(stage ? [`--stage=${stage}`] : []),
    ...(output ? [`--output=${output}`] : []),
    ...spelled([...own, { value: path }]),
  ]);
  if (typeof call === 'string') return call;
  if (call.options.to !== 'spirv') throw new CallError(`glslc's flags ask for SPIR-V, and --to for ${call.options.to}`);
  // A project's config is written for its web builds, and could turn the picture over.
  call.flags['no-config'] ??= !call.flags.config;
  return { ...call, options: overruled<Call['options']>(AS_VULKANS, call.options), build: buildOf(path, request) };
}

function parseGlslcCall(words: Word[]): Call | string {
  const request = requestOf(words);
  if (request.own.some(({ name }) => name === '--batch')) throw new CallError(ONLY_JOBS);
  if (request.inputs.length === 0) return parseCall(spelled(request.own));
  refuseConflicts(request);
  const parts: Call[] = [];
  for (const input of request.inputs) {
    const call = callFor(input, request);
    if (typeof call === 'string') return call;
    parts.push(call);
  }
  return parts.length > 1 ? { ...parts[0], paths: parts.flatMap(({ paths }) => paths), parts } : parts[0];
}

/** These are about files that only compiling writes. */
const OF_OUTPUTS = /^-(o|M[DFT]?|mfmt)$/;

/** Takes the flags that a build compiles with. The driver optimises anyway, and takes any version of SPIR-V. */
function parseAnalysingCall(command: string, args: string[]): Call | string {
  const words = wordsOf(args);
  const kept = words.filter(({ name = '' }) => !SYNONYMS.has(name));
  if (!kept.some(({ name = '' }) => ONLY_GLSLCS.test(name)))
    return parseCall([command, ...(kept.length < words.length ? spelled(kept) : args)]);
  const { inputs, own, given } = requestOf(kept);
  const stray = [...given.keys()].find((name) => OF_OUTPUTS.test(name));
  if (stray) throw new CallError(`${stray} does not apply to ${command}`);
  const [stage, ...others] = new Set(inputs.map((input) => input.stage));
  if (others.length > 0) throw new CallError(`${command} takes one -fshader-stage, before all its inputs`);
  const paths = inputs.map(({ path }) => ({ value: path }));
  return parseCall([command, ...(stage ? [`--stage=${stage}`] : []), ...spelled([...own, ...paths])]);
}
