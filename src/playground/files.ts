// Shaders from the user's files.
import { fromUint8Array } from 'js-base64';
import { MAGIC_NUMBER } from '../../assembly/shared/spirv-grammar';
import { stageOfFile } from '../glsl/stage';
import { wordsIn } from '../spirv/words';
import { likelyLanguage } from './likely-language';
import { type State, stateWith } from './state';

const MAX_MEGABYTES = 8;

/** The file's shader, with the controls that do not belong to a shader as they are. Throws if it is none. */
export async function stateOfFile(file: File, controls: State): Promise<State> {
  const { name, size } = file;
  if (size > MAX_MEGABYTES * 2 ** 20) throw new RangeError(`${name} is over ${MAX_MEGABYTES} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const blank = { ...controls, source: '', module: '', entryPoint: '', overrides: {} };
  if (wordsIn(bytes)[0] === MAGIC_NUMBER) return { ...blank, language: 'spirv', module: fromUint8Array(bytes) };
  if (/\.spv$/i.test(name)) throw new RangeError(`${name} is not SPIR-V: it lacks the magic number.`);

  const source = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (source.includes('\0')) throw new RangeError(`${name} is neither text nor SPIR-V.`);
  const language = stageOfFile(name) ?? likelyLanguage(source, /\.glsl$/i.test(name) ? 'fragment' : 'wgsl');
  return stateWith({ ...blank, source, language });
}

const encodingOf = ([first, second]: Uint8Array): string =>
  first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
