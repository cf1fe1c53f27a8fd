import { reflect } from '../../src/entries';
import { exportsOf } from '../../src/project/typings/exports';

/** What the import of this shader has besides its code. */
export const exportsFor = (source, options) =>
  import(`data:text/javascript,${encodeURIComponent(exportsOf(reflect(source, options)).code)}`);
