// A module with no entry point is a library: other code will be joined to it, and may name anything that it declares.
import type { Core } from '../core/binding';
import { packSpan } from '../ir/node';
import { stripWgsl } from './strip';

/** A directive or a declaration, where the source has it. */
export interface LibraryItem {
  /** Empty for a directive or an assertion. */
  name: string;
  start: number;
  end: number;
  /** The bindings that it is, or statically uses. */
  bindings: ReadonlySet<string>;
  /** Whether it says something that the IR does not keep. */
  needsItsText: boolean;
}

export type Library = readonly LibraryItem[];

/** Of assembly/wgsl/write/library.ts. Each text is the ID of a name. */
interface LibraryExports {
  beginLibrary(): void;
  addLibraryItem(name: number, needsItsText: boolean): void;
  addLibraryLine(text: number, span: number): void;
  addLibraryBinding(name: number): void;
  addLibraryCall(name: number): void;
}

/** Tells the core what the source declares, with the text of each item for the writer to quote. */
export function describeLibrary(core: Core, library: Library, source: string, isCompact: boolean): void {
  const { wasm } = core as unknown as { wasm: LibraryExports };
  wasm.beginLibrary();
  for (const called of new Set(source.match(/\b\w+(?=\s*[(<])/g))) wasm.addLibraryCall(core.nameFrom(called));
  for (const { name, start, end, bindings, needsItsText } of library) {
    wasm.addLibraryItem(core.nameFrom(name), needsItsText);
    for (const binding of bindings) wasm.addLibraryBinding(core.nameFrom(binding));
    const text = source.slice(start, end);
    let at = start;
    for (const line of isCompact ? [stripWgsl(text)] : text.split('\n')) {
      wasm.addLibraryLine(core.nameFrom(line.trimEnd()), packSpan(at, end));
      at += line.length + 1;
    }
  }
}
