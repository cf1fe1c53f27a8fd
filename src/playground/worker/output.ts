import { decode } from '@jridgewell/sourcemap-codec';
import { gzipSync, strToU8 } from 'fflate';
import { type CheckOptions, compile, type Diagnostic, type Reflection, type SourceMap } from '../../entries';
import { hostOptionsOf } from '../host';
import type { Listing, Origin, Output, Size } from '../report';
import { disassemble } from '../spirv/disassemble';
import type { State } from '../state';

const EXTENSIONS = { wgsl: 'wgsl', glsl: 'glsl', spirv: 'spv', ir: 'ir' };

export function outputOf(
  source: string | Uint8Array,
  state: State,
  options: CheckOptions,
  { entry }: Reflection,
  warnings: Diagnostic[],
): Output {
  const { target: to, level: optimize, fastMath } = state;
  const drawing = [...entry.fragment, ...entry.vertex];
  const mustPick = to === 'glsl' && !options.entryPoint && drawing.length + entry.compute.length > 1;
  const soleEntryPoint = mustPick ? drawing[0]?.name : undefined;
  const isText = to === 'wgsl' || to === 'glsl';
  const sourceMap = isText && typeof source === 'string';
  const minify = state.minify && isText;
  const debug = to === 'spirv' && state.debug;
  const mangle = minify && to === 'wgsl' && state.mangle;
  const entryPoint = options.entryPoint ?? soleEntryPoint;
  const chosen = { entryPoint, to, optimize, fastMath, minify, mangle, debug, sourceMap };

  const started = performance.now();
  const result = compile(source, { ...options, ...hostOptionsOf(state), ...chosen });
  const milliseconds = performance.now() - started;

  const { code, map, reflection } = result;
  warnings.push(...result.warnings);
  const listing = typeof code === 'string' ? listingOf(code.trimEnd(), map) : disassemble(code);
  // A module's own lines are of a text that is not here.
  const origins = typeof source === 'string' ? listing.origins : [];
  // GLSL's stage is in its file's name.
  const stage = (['vertex', 'fragment'] as const).find((each) => reflection.entry[each].length > 0);
  const fileName = `shader.${to === 'glsl' && stage ? stage.slice(0, 4) : EXTENSIONS[to]}`;
  return {
    code,
    fileName,
    text: listing.text,
    origins,
    reflection,
    before: sizeOf(source),
    after: sizeOf(code),
    milliseconds,
    soleEntryPoint,
  };
}

const listingOf = (text: string, map?: SourceMap): Listing => ({ text, origins: map ? originsIn(text, map) : [] });

function sizeOf(code: string | ArrayBufferView): Size {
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
