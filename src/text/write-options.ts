import type { SourceFile } from './source-map';

export interface WriteOptions {
  minify?: boolean;
  /** Names that minifying spares, besides those that a host looks up. */
  keepNames?: readonly (string | RegExp)[];
  /** Lets minifying rename bindings, and the structs and members of buffers and vertex inputs. */
  mangle?: boolean;
  /** Leaves out the resources that no code uses, which changes the layouts that `layout: 'auto'` gives. */
  dropUnusedBindings?: boolean;
  /** Asks for a map to this source. */
  sourceMap?: SourceFile;
  /** The text that the module was read from, for the place of a diagnostic. */
  source?: string;
}
