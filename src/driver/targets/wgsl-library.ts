// A module with no entry point is a library: other code will be joined to it, and may name anything that it declares.

import { ItemField } from '../../../assembly/shared/wgsl-request';
import type { Core } from '../../core/binding';
import { packSpan } from '../../ir/node';
import { stripWgsl } from '../../wgsl/strip';

/** Gives the writer the text of each directive and declaration, for it to quote. */
export function sendLibraryText(core: Core, source: string, isCompact: boolean): void {
  const extents = core.wordsOf(core.call('libraryExtents')).slice();
  for (let item = 0; item * ItemField.Size < extents.length; item++) {
    let at = extents[item * ItemField.Size + ItemField.Start];
    const end = extents[item * ItemField.Size + ItemField.End];
    const text = source.slice(at, end);
    for (const line of isCompact ? [stripWgsl(text)] : text.split('\n')) {
      core.call('addLibraryLine', item, core.nameFrom(line.trimEnd()), packSpan(at, end));
      at += line.length + 1;
    }
  }
}
