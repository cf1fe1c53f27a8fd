// Runs the project's `preprocess` hook, and finds the way back from its result.
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Language } from '../driver/options';
import { type Files, isFile, ProjectError, shortPath } from './files';
import type { Preprocessed, Settings } from './settings';
import { joined, linesIn, type Place, type SourceFile, type Traced } from './traced';

export async function preprocessed(
  source: Traced,
  path: string,
  language: Language,
  { preprocess }: Settings,
  files: Files,
): Promise<Traced> {
  let result: string | Preprocessed | undefined;
  try {
    result = await preprocess?.(source.text, { file: resolve(path), language });
  } catch (cause) {
    throw new ProjectError(`preprocess failed: ${(cause as Error)?.message ?? cause}`, { cause });
  }
  if (result === undefined || result === null) return source;
  const { code, map, dependencies = [] } = typeof result === 'string' ? ({ code: result } as Preprocessed) : result;
  if (typeof code !== 'string') throw new ProjectError('preprocess must give a string, { code, map } or undefined');
  for (const dependency of dependencies) files.first([resolve(dirname(path), dependency)]);
  if (code === source.text) return source;
  const output = { name: `${path} (preprocessed)`, text: code };
  const origin = map ? await mappedOrigins(output, map, source, path, files) : matchedOrigins(output, source);
  return { text: code, placeAt: (offset) => origin(offset) ?? { file: output, offset } };
}

type Origins = (offset: number) => Place | undefined;

async function mappedOrigins(output: SourceFile, map: object | string, source: Traced, path: string, files: Files) {
  const { TraceMap, traceSegment } = await import('@jridgewell/trace-mapping');
  const trace = new TraceMap(map as string);
  const own = { name: path, text: source.text };
  const sources = trace.resolvedSources.map((name, i) => {
    const target = resolve(dirname(path), name.startsWith('file:') ? fileURLToPath(name) : name);
    const content = trace.sourcesContent?.[i];
    if (!name || target === resolve(path) || content === source.text) return own;
    return isFile(target) ? files.text(shortPath(target)) : { name, text: content ?? '' };
  });
  return (offset: number): Place | undefined => {
    const { line, column } = linesIn(output).span(offset, offset);
    const [start, index, ownLine, ownColumn] = traceSegment(trace, line - 1, column - 1) ?? [];
    const file = sources[index as number];
    if (!file?.text || start === undefined) return undefined;
    const lines = linesIn(file);
    const number = (ownLine as number) + 1;
    const at =
      lines.offsetOf(number, 1) + Math.min((ownColumn as number) + column - 1 - start, lines.text(number).length);
    return Number.isNaN(at) ? undefined : file === own ? source.placeAt(at) : { file, offset: at };
  };
}

/**
 * With no map, a line comes from the line of the source that reads the same, or the same but for its names. Tools put
 * what they add in front, so lines that look alike are paired from the end.
 */
function matchedOrigins(output: SourceFile, source: Traced): Origins {
  const [written, given] = [source, output].map(({ text }) => Array.from(text.matchAll(/^[ \t]*(.*)/gm)));
  const twins = new Map<RegExpExecArray, RegExpExecArray>();
  const shapeOf = (line: string) => line.replace(/[A-Za-z_]\w*/g, 'x');
  for (const keyOf of [shapeOf, String]) {
    const alike = new Map<string, RegExpExecArray[]>();
    for (const line of written) if (!alike.get(keyOf(line[1]))?.push(line)) alike.set(keyOf(line[1]), [line]);
    for (const line of given.toReversed()) {
      const twin = alike.get(keyOf(line[1]))?.pop();
      if (twin) twins.set(line, twin);
    }
  }
  const lines = given.map((line, i): Traced => {
    const twin = twins.get(line);
    return {
      text: output.text.slice(line.index, given[i + 1]?.index),
      placeAt(column) {
        if (!twin) return { file: output, offset: line.index + column };
        const fromEnd = Math.min(line[0].length - column, twin[1].length);
        return source.placeAt(twin.index + twin[0].length - fromEnd);
      },
    };
  });
  return joined(lines).placeAt;
}
