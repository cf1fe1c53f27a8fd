// A target: what it can express, and its writer.
import type { Core } from '../../core/binding';
import type { Level } from '../../pipeline';
import { type Capabilities, WGSL } from '../../pipeline/capabilities';
import type { PassName } from '../../pipeline/passes';
import type { Diagnostic } from '../../text/diagnostic';
import type { SourceMap } from '../../text/source-map';
import type { CompileOptions } from '../options';
import { INSPECTOR } from '../session';
import type { Unit } from '../unit';

export interface Written {
  code: string | Uint32Array;
  map?: SourceMap;
  warnings?: Diagnostic[];
  functions?: Record<string, string>;
}

export interface Target {
  capabilities(unit: Unit): Capabilities;
  /** Gets the core with a module that is optimised and legal. */
  write(core: Core, unit: Unit, options: CompileOptions): Written;
  /** Whether a name from another language will do for an entry point or an override. By default, any will. */
  mayDeclare?: (name: string) => boolean;
  /** The passes that would harm this output. */
  passesLeftOut?(core: Core, options: CompileOptions, unit: Unit): readonly PassName[];
  /** Removes comments and white space from a source in the same language. */
  strip?: (source: string) => string;
}

/** It has no legalisers, and the optimiser is as free as it is for WGSL. */
export const IR_TARGET: Target = {
  capabilities: () => WGSL,
  write: (core) => ({ code: INSPECTOR.print(core.save()) }),
};

export const fileNameOf = ({ from = 'wgsl', fileName = `shader.${from}` }: CompileOptions): string => fileName;

export const levelOf = (options: CompileOptions): Level => options.optimize ?? (options.minify ? 'size' : 'speed');
