// Shaders from the user's files.
import { fromUint8Array } from 'js-base64';
import { MAGIC_NUMBER } from '../../assembly/shared/spirv-grammar';
import { languageOfFile } from '../project/kinds';
import { wordsIn } from '../spirv/words';
import { likelyLanguageOfFile } from './likely-language';
import { type State, stateWith, withoutShader } from './state';

const MAX_MEGABYTES = 8;

/** The file's shader, with the controls that do not belong to a shader as they are. Throws if it is none. */
export async function stateOfFile(file: File, controls: State): Promise<State> {
  const { name, size } = file;
  if (size > MAX_MEGABYTES * 2 ** 20) throw new RangeError(`${name} is over ${MAX_MEGABYTES} MB.`);
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) throw new RangeError(`${name} cannot be read. It may be a folder.`);
  const bytes = new Uint8Array(buffer);
  const blank = withoutShader(controls);
  if (wordsIn(bytes)[0] === MAGIC_NUMBER) return { ...blank, language: 'spirv', module: fromUint8Array(bytes) };
  if (languageOfFile(name) === 'spirv') throw new RangeError(`${name} is not SPIR-V: it lacks the magic number.`);

  const source = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (source.includes('\0')) throw new RangeError(`${name} is neither text nor SPIR-V.`);
  return stateWith({ ...blank, source, language: likelyLanguageOfFile(name, source) });
}

const encodingOf = ([first, second]: Uint8Array): string =>
  first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
