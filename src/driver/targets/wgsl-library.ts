// A module with no entry point is a library: other code will be joined to it, and may name anything that it declares.
import type { Core } from '../../core/binding';
import { packSpan } from '../../ir/node';
import type { Library } from '../../wgsl/read/library';
import { stripWgsl } from '../../wgsl/strip';

/** Tells the core what the source declares, with the text of each item for the writer to quote. */
export function describeLibrary(core: Core, library: Library, source: string, isCompact: boolean): void {
  core.call('beginLibrary');
  for (const called of new Set(source.match(/\b\w+(?=\s*[(<])/g))) core.call('addLibraryCall', core.nameFrom(called));
  for (const { name, start, end, bindings, needsItsText } of library) {
    core.call('addLibraryItem', core.nameFrom(name), Number(needsItsText));
    for (const binding of bindings) core.call('addLibraryBinding', core.nameFrom(binding));
    const text = source.slice(start, end);
    let at = start;
    for (const line of isCompact ? [stripWgsl(text)] : text.split('\n')) {
      core.call('addLibraryLine', core.nameFrom(line.trimEnd()), packSpan(at, end));
      at += line.length + 1;
    }
  }
}
