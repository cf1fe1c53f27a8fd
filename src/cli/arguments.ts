import { existsSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { GPUS, type Gpu } from '../amd/analysis';
import { type CompileOptions, PASS_NAMES, WORKAROUNDS } from '../entries';
import { PRESETS, type Settings } from '../project/settings';
import type { Limit } from '../report/limits';
import { didYouMean } from '../text/suggest';
import { showsColors } from './colors';
import { targetOfFile } from './extensions';
import { accessing } from './file-system';
import {
  parseBinding,
  parseDefine,
  parseImageFormats,
  parseJobs,
  parseLocation,
  parseOverride,
  parseUnroll,
} from './flag-values';
import { COMMANDS, type Command, FLAGS, isFlagOf } from './flags';
import { helpText } from './help';
import { parseLimits } from './limits';
import { CallError } from './status';
import { sinterVersion } from './version';

/** What a glslc call asks for beside the module. */
export interface Build {
  /** With `rule`, the dependencies take the place of the module. */
  format: 'bin' | 'c' | 'num' | 'rule';
  /** Its path, or `true` for one beside the output. */
  depfile: string | boolean;
  /** As it is to stand in the rule. By default it is the output. */
  target?: string;
  warnings: 'shown' | 'hidden' | 'errors';
}

/** A command line that makes sense. It is plain data, which worker threads are sent. */
export interface Call {
  command: Command;
  paths: string[];
  flags: ReturnType<typeof parse>['values'];
  options: CompileOptions;
  /** Those that overrule the config's. */
  settings: Settings;
  /** With no `waveSize`, the driver chooses one for each shader. */
  target: { gpu: Gpu; waveSize?: 32 | 64 };
  limits: Limit[];
  threads?: number;
  /** Present for a call with glslc's flags. */
  build?: Build;
  /** The calls that it stands for, where inputs differ in their options. */
  parts?: Call[];
  hasColors: { stdout: boolean; stderr: boolean };
}

/** The call, or the text to print in its place. */
export function parseCall(args: string[]): Call | string {
  const command = COMMANDS.find((name) => name !== 'compile' && name === args[0]) ?? 'compile';
  const { values: flags, positionals: paths } = parse(command === 'compile' ? args : args.slice(1));
  if (flags.help) return helpText(command);
  if (flags.version) return `${sinterVersion()}\n`;
  if (command === 'compile' && paths.length > 0) refuseCommand(paths[0]);
  const stray = Object.keys(flags).find((name) => !isFlagOf(command, name));
  if (stray) throw new CallError(`--${stray} does not apply to ${command === 'compile' ? 'compiling' : command}`);
  if (paths.length === 0 && command !== 'report' && !flags.batch)
    throw new CallError('no input: name a file, a folder or - (see sinter --help)');
  refuseConflicts(flags);
  refuseEmptyValues(flags, paths);
  if (/[\\/]$/.test(flags.output ?? '')) throw new CallError('-o names a file; for a folder, give --out-dir');
  if (flags.watch && (flags.overwrite || paths.includes('-')))
    throw new CallError('--watch takes neither --overwrite nor standard input');
  return {
    command,
    paths,
    flags,
    options: optionsOf(flags),
    settings: settingsOf(flags),
    target: targetOf(flags),
    limits: parseLimits(flags),
    threads: flags.jobs === undefined ? undefined : parseJobs(flags.jobs),
    hasColors: { stdout: showsColors(process.stdout), stderr: showsColors(process.stderr) },
  };
}

const CONFLICTS = [
  ['output', 'out-dir'],
  ['config', 'no-config'],
  ['minify', 'minify-whitespace'],
  ['keep-depth', 'remap-depth'],
  ['single-level', 'single-level-texture'],
  ['transform-feedback', 'no-transform-feedback'],
] as const;

function refuseConflicts(flags: Call['flags']): void {
  const pair = CONFLICTS.find((names) => names.every((name) => name in flags));
  if (pair) throw new CallError(`give --${pair[0]} or --${pair[1]}, not both`);
  if (flags.mangle && !flags.minify) throw new CallError('--mangle needs --minify');
}

/** That is what a shell makes of a variable that is not set. As a path, it would stand for the working folder. */
function refuseEmptyValues(flags: Call['flags'], paths: string[]): void {
  const [name] = Object.entries(flags).find(([, value]) => [value].flat().includes('')) ?? [];
  if (name) throw new CallError(`the value of --${name} is empty`);
  if (paths.includes('')) throw new CallError('the name of an input is empty');
}

/** A word that names no file was meant as a command. */
function refuseCommand(word: string): void {
  if (!/^[a-z]+$/i.test(word) || existsSync(word)) return;
  const named = COMMANDS.filter((name) => name !== 'compile');
  if (named.some((name) => name === word)) throw new CallError(`'${word}' must come before the options`);
  throw new CallError(`'${word}' is neither a command nor a file; ${didYouMean(word, named) ?? 'see sinter --help'}`);
}

function targetOf(flags: Call['flags']): Call['target'] {
  const gpu = oneOf('gpu', flags.gpu ?? 'navi21', GPUS);
  const wave = oneOf('wave', flags.wave, ['32', '64']);
  const waveSize = wave && (Number(wave) as 32 | 64);
  if (gpu === 'raven' && waveSize === 32) throw new CallError('raven has only --wave 64');
  return { gpu, waveSize };
}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new CallError(`${(error as Error).message.split(/\.\s/)[0]} (see sinter --help)`);
  }
}

function settingsOf({ preset, prelude, 'include-dir': includeDirs }: Call['flags']): Settings {
  return {
    preset: oneOf('preset', preset, PRESETS),
    prelude: prelude && new TextDecoder().decode(accessing(prelude, 'read', (path) => readFileSync(path))),
    includeDirs,
  };
}

function optionsOf(flags: Call['flags']): CompileOptions {
  const passes = (flag: 'print-after' | 'skip-pass') => flags[flag]?.map((name) => oneOf(flag, name, PASS_NAMES));
  return {
    from: oneOf('from', flags.from, ['wgsl', 'glsl', 'spirv']),
    stage: oneOf('stage', flags.stage, ['vertex', 'fragment', 'compute']),
    defines: definesOf(flags),
    runtimeMacros: flags['runtime-macros'],
    to: oneOf('to', flags.to, ['wgsl', 'glsl', 'spirv', 'ir']) ?? targetOfFile(flags.output),
    optimize: oneOf('optimize', flags.optimize, ['none', 'quick', 'speed', 'size']),
    minify: flags['minify-whitespace'] ? 'whitespace' : flags.minify,
    mangle: flags.mangle,
    keepNames: flags['keep-name'],
    overrides: flags.override && Object.fromEntries(flags.override.map(parseOverride)),
    entryPoint: flags['entry-point'],
    functions: flags.function,
    unroll: flags.unroll === undefined ? undefined : parseUnroll(flags.unroll),
    fastMath: flags['fast-math'],
    dropUnusedBindings: flags['drop-unused-bindings'],
    workarounds: flags.workaround?.map((name) => oneOf('workaround', name, WORKAROUNDS)),
    flipY: oneOf('flip-y', flags['flip-y'], ['texture', 'canvas', 'uniform', 'none']),
    provokingVertex: oneOf('provoking-vertex', flags['provoking-vertex'], ['first', 'either']),
    singleLevel: flags['single-level'] ?? flags['single-level-texture'],
    remapDepth: flags['keep-depth'] ? false : flags['remap-depth'],
    group: flags.group === undefined ? undefined : Number(flags.group),
    bindings: flags.binding && Object.fromEntries(flags.binding.map(parseBinding)),
    locations: flags.location && Object.fromEntries(flags.location.map(parseLocation)),
    imageFormats: flags['image-format'] && parseImageFormats(flags['image-format']),
    pushConstants: oneOf('push-constants', flags['push-constants'], ['immediate', 'uniform']),
    baseIndices: oneOf('base-indices', flags['base-indices'], ['override', 'uniform']),
    points: oneOf('points', flags.points, ['quads', 'none']),
    uniformLayout: oneOf('uniform-layout', flags['uniform-layout'], ['std140', 'wgsl']),
    robust: flags['no-robust'] ? false : undefined,
    spirvVersion: oneOf('spirv-version', flags['spirv-version'], ['1.0', '1.1', '1.2', '1.3', '1.4', '1.5', '1.6']),
    debug: flags.debug,
    sourceMap: flags['source-map'],
    verify: flags.verify,
    printAfter: passes('print-after'),
    skipPasses: passes('skip-pass'),
  };
}

export function oneOf<const T extends string>(flag: string, value: string, choices: readonly T[]): T;
export function oneOf<const T extends string>(
  flag: string,
  value: string | undefined,
  choices: readonly T[],
): T | undefined;
export function oneOf<const T extends string>(
  flag: string,
  value: string | undefined,
  choices: readonly T[],
): T | undefined {
  if (value === undefined) return undefined;
  const choice = choices.find((known) => known === value);
  if (choice === undefined) throw new CallError(`--${flag} takes ${choices.join(', ')}; not '${value}'`);
  return choice;
}

function definesOf({ define = [], undefine = [] }: Call['flags']): CompileOptions['defines'] {
  const defined = define.map(parseDefine);
  for (const name of undefine) {
    if (!/^[A-Za-z_]\w*$/.test(name)) throw new CallError(`-U takes NAME; not '${name}'`);
    if (defined.some(([head]) => head.split('(')[0] === name))
      throw new CallError(`give -D or -U for ${name}, not both`);
  }
  const entries = [...defined, ...undefine.map((name) => [name, null])];
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
