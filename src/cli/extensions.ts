import type { Language } from '../driver/options';
import { languageOfFile } from '../project/kinds';

/** What the name of an output asks for. */
export const targetOfFile = (path = ''): Language | 'ir' | undefined =>
  /\.ir$/i.test(path) ? 'ir' : languageOfFile(path);
