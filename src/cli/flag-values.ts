// The values of flags that have parts of their own.
import type { CompileOptions } from '../entries';
import type { Slot } from '../pipeline/translation-options';
import { CallError } from './status';

export function parseOverride(assignment: string): [string, number | boolean] {
  const [, key, text] = /^([^=]+)=(.*\S.*)$/.exec(assignment) ?? [];
  if (text === 'true' || text === 'false') return [key, text === 'true'];
  if (Number.isFinite(Number(text))) return [key, Number(text)];
  throw new CallError(`--override takes KEY=VALUE, with a number, true or false; not '${assignment}'`);
}

export function parseDefine(definition: string): [string, string] {
  const [, name, value = '1'] = /^([A-Za-z_]\w*(?:\([^=]*\))?)(?:=(.*))?$/s.exec(definition) ?? [];
  if (name === undefined) throw new CallError(`-D takes NAME or NAME=VALUE; not '${definition}'`);
  return [name, value];
}

export function parseJobs(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new CallError(`--jobs takes a whole number from 1; not '${text}'`);
}

export function parseUnroll(text: string): number | false {
  if (text === 'off') return false;
  if (/^\d+$/.test(text)) return Number(text);
  throw new CallError(`--unroll takes a whole number or off; not '${text}'`);
}

export function parseBinding(assignment: string): [string, Slot] {
  const [, name, ...numbers] = /^([^=]+)=(?:(\d+):)?(\d+)(?:,(\d+))?$/.exec(assignment) ?? [];
  if (name === undefined)
    throw new CallError(`--binding takes NAME=[GROUP:]N[,SAMPLER], such as map=1:0,1; not '${assignment}'`);
  const [group, binding, samplerBinding] = numbers.map((text) => (text === undefined ? undefined : Number(text)));
  return [name, { group, binding: binding as number, samplerBinding }];
}

export function parseLocation(assignment: string): [string, number] {
  const [, name, location] = /^([^=]+)=(\d+)$/.exec(assignment) ?? [];
  if (name === undefined) throw new CallError(`--location takes NAME=N; not '${assignment}'`);
  return [name, Number(location)];
}

export function parseImageFormats(values: string[]): CompileOptions['imageFormats'] {
  const entries = values.map((value) => value.split('='));
  if (entries.every((parts) => parts.length === 2)) return Object.fromEntries(entries);
  if (values.length === 1) return values[0];
  throw new CallError('--image-format takes one FORMAT for all images, or NAME=FORMAT for each');
}

/** As `-fshader-stage` and `#pragma shader_stage` name them. */
export const STAGES = {
  vertex: 'vertex',
  vert: 'vertex',
  fragment: 'fragment',
  frag: 'fragment',
  compute: 'compute',
  comp: 'compute',
} as const;

export const stageNamed = (name: string) =>
  Object.hasOwn(STAGES, name) ? STAGES[name as keyof typeof STAGES] : undefined;
