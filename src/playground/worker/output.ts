import { decode } from '@jridgewell/sourcemap-codec';
import { gzipSync, strToU8 } from 'fflate';
import { type CheckOptions, compile, type Diagnostic, type Reflection, type SourceMap } from '../../entries';
import { hostOptionsOf } from '../host';
import type { Origin, Output, Size } from '../report';
import type { State } from '../state';
import { listSpirv } from './spirv';

export function outputOf(state: State, options: CheckOptions, { entry }: Reflection, warnings: Diagnostic[]): Output {
  const { source, target: to, level: optimize, fastMath } = state;
  const drawing = [...entry.fragment, ...entry.vertex];
  const mustPick = to === 'glsl' && !options.entryPoint && drawing.length + entry.compute.length > 1;
  const soleEntryPoint = mustPick ? drawing[0]?.name : undefined;
  const sourceMap = to === 'wgsl' || to === 'glsl';
  const minify = state.minify && sourceMap;
  const mangle = minify && to === 'wgsl' && state.mangle;
  const entryPoint = options.entryPoint ?? soleEntryPoint;
  const chosen = { entryPoint, to, optimize, fastMath, minify, mangle, sourceMap };

  const started = performance.now();
  const result = compile(source, { ...options, ...hostOptionsOf(state), ...chosen });
  const milliseconds = performance.now() - started;

  const { code, map, reflection } = result;
  warnings.push(...result.warnings);
  const text = typeof code === 'string' ? code.trimEnd() : listSpirv(code);
  const origins = map ? originsIn(text, map) : [];
  return { code, text, origins, reflection, before: sizeOf(source), after: sizeOf(code), milliseconds, soleEntryPoint };
}

function sizeOf(code: string | Uint32Array): Size {
  const bytes =
    typeof code === 'string' ? strToU8(code) : new Uint8Array(code.buffer, code.byteOffset, code.byteLength);
  return { bytes: bytes.length, gzipped: gzipSync(bytes).length };
}

/** A segment of the map runs to the next one, or to the end of its line. */
function originsIn(text: string, { mappings }: SourceMap): Origin[] {
  const rows = decode(mappings);
  let end = -1;
  return text.split('\n').flatMap(({ length }, row) => {
    const start = end + 1;
    end = start + length;
    return (rows[row] ?? []).map(([column, , line = -1], i, segments) => ({
      from: start + column,
      to: start + (segments[i + 1]?.[0] ?? length),
      line: line + 1,
    }));
  });
}
