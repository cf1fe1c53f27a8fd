// Makes one text of a shader, its includes and its `defines`, and decides no conditional.

import { MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_SOURCE_LENGTH } from '../../assembly/shared/limits';
import { ShaderError } from '../text/diagnostic';
import type { CheckOptions } from '../text/source-options';
import { countsLines, definitionOf, directiveOf, guardOf, type Line, linesOf, RESERVED_MACRO } from './lines';
import { type File, fileIn, type Origin, Sources } from './sources';

/**
 * The source as it was written, with `defines` after its `#version` and each `#include` replaced by its file. One that
 * `include` does not find stays, since a conditional may skip it. Throws `ShaderError` if the includes have no end.
 */
export function inlineIncludes(source: string, options: CheckOptions): string {
  return inlineLines(source, options)
    .map(({ text }) => text)
    .join('');
}

/** Where a line stands in its own file, and the `#include` that brought that file in. */
export interface Written {
  file: string;
  start: number;
  by?: Written;
}

export interface InlinedLine extends Line {
  /** Absent for a directive that has been added. */
  written?: Written;
}

/** The lines of `inlineIncludes`. One that was included starts where its `#include` does. */
export function inlineLines(source: string, options: CheckOptions): InlinedLine[] {
  const inliner = new Inliner(new Sources(source), options);
  inliner.inline(inliner.add(options.fileName ?? '', source), linesOf(source), []);
  return withDefines(inliner.lines, options);
}

interface NumberedLine extends InlinedLine {
  /** What `__LINE__` is here. */
  number: number;
}

const directive = (code: string, start: number): NumberedLine => ({ text: `${code}\n`, code, start, number: 0 });

class Inliner {
  readonly lines: NumberedLine[] = [];
  /** For the top level and each open conditional: the macros that are sure to be defined. */
  private readonly certain = [new Set<string>()];
  /** The file that may have defined each macro, or null if there is more than one. */
  private readonly definers = new Map<string, string | null>();
  /** For each file with `#pragma once`, the macro that stands in for it. */
  private readonly onceMacros = new Map<string, string>();

  constructor(
    private readonly sources: Sources,
    private readonly options: CheckOptions,
  ) {
    for (const name in options.defines) this.definers.set(name, null);
  }

  add(name: string, source: string, origin?: Origin): File {
    return (
      this.sources.add(name, source, origin) ??
      this.refuse('limit', `the source is over ${MAX_SOURCE_LENGTH} characters`, origin)
    );
  }

  inline(file: File, lines: Line[], includers: string[], by?: Written): void {
    const { certain, onceMacros } = this;
    const guard = guardOf(lines);
    const once = onceMacros.get(file.name);
    if (certain.some((macros) => macros.has(guard) || macros.has(once ?? ''))) return;
    const origin = file.origin?.[0];
    if (once) lines = [directive(`#ifndef ${once}`, 0), ...lines, directive('#endif', 0)];
    const unopened = new Set([once, guard]);
    let lineShift = 0;
    for (const line of lines) {
      const [name, word] = directiveOf(line);
      const start = origin ?? line.start;
      const written = { file: file.name, start: line.start, by };
      const number = file.lineAt(line.start) + lineShift;
      // Whether or not a guard lets its file in, what the file defines is defined after it.
      const isGuard = name === 'ifndef' && unopened.delete(word) && this.isOwn(word, file);
      if (name.startsWith('if')) certain.push(isGuard ? certain[certain.length - 1] : new Set());
      else if (/^(el|endif)/.test(name) && certain.length > 1) certain.pop();
      if (name.startsWith('el')) certain.push(new Set());
      else if (name === 'undef') for (const macros of certain) macros.delete(word);
      else if (name === 'define') this.define(word, file);
      else if (name === 'line' && +word >= 0) lineShift += +word - number - 1;
      else if (name === 'include' && this.include(word.slice(1, -1), file, line, includers, written)) continue;
      else if (name === 'pragma' && word === 'once') {
        const macro = onceMacros.get(file.name) ?? `INCLUDED_ONCE_${onceMacros.size}`;
        onceMacros.set(file.name, macro);
        this.define(macro, file);
        if (!certain[0].has(macro)) this.lines.push(directive(`#define ${macro}`, start));
        if (includers.length > 0) continue;
      }
      const text = origin === undefined || /[\n\r]$/.test(line.text) ? line.text : `${line.text}\n`;
      this.lines.push({ text, code: line.code, start, number, written });
    }
  }

  private refuse(code: string, message: string, [start, end]: Origin = [0, 0]): never {
    throw new ShaderError([{ severity: 'error', code, message, span: this.sources.lines.span(start, end) }]);
  }

  /** Whether no other file can have defined the macro. */
  private isOwn(macro: string, { name }: File): boolean {
    return !this.definers.has(macro) || this.definers.get(macro) === name;
  }

  private define(macro: string, file: File): void {
    this.certain.at(-1)?.add(macro);
    this.definers.set(macro, this.isOwn(macro, file) ? file.name : null);
  }

  /** Says whether the file was found. */
  private include(path: string, includer: File, { start, text }: Line, includers: string[], by: Written): boolean {
    const { sources } = this;
    const origin = includer.origin ?? [start, start + text.trimEnd().length];
    const chain = [...includers, includer.name];
    let found: ReturnType<typeof fileIn>;
    try {
      found = path ? fileIn(this.options.include?.(path, includer.name), path) : undefined;
    } catch (error) {
      if (this.certain.length > 1) return false;
      this.refuse('invalid-include', `cannot include '${path}': ${(error as Error)?.message ?? error}`, origin);
    }
    if (!found) return false;
    const { name, source } = found;
    // As in the preprocessor, a file may be entered a second time.
    if (chain.filter((other) => other === name).length > 1) return false;
    if (chain.length > MAX_INCLUDE_DEPTH || sources.files.length > MAX_INCLUDES)
      this.refuse('limit', 'there are too many includes, or they nest too deep', origin);
    this.inline(this.add(name, source, origin), linesOf(source.replace(/^\ufeff/, '')), chain, by);
    return true;
  }
}

function withDefines(lines: NumberedLine[], { defines = {} }: CheckOptions): InlinedLine[] {
  // A macro with another name stands in for one that is reserved.
  const settle = (text: string): string =>
    text.replace(/#\s*extension.*|\w+/g, (word) =>
      RESERVED_MACRO.test(word) && defines[word] !== undefined ? `SETTLED_${word}`.replace(/_+/g, '_') : word,
    );
  const first = lines.findIndex(({ code }) => code);
  const hasVersion = first >= 0 && directiveOf(lines[first])[0] === 'version';
  const added = Object.entries(defines).flatMap(([name, value]) =>
    value === undefined ? [] : directive(value === null ? `#undef ${name}` : `#define ${definitionOf(name, value)}`, 0),
  );
  if (hasVersion && added.length > 0) lines[first].text = lines[first].text.replace(/[^\n\r]$/, '$&\n');
  const all = lines.toSpliced(hasVersion ? first + 1 : 0, 0, ...added);
  if (!Object.keys(defines).some((name) => RESERVED_MACRO.test(name))) return keepNumbers(all);
  return keepNumbers(all).map((line) => ({ ...line, text: settle(line.text), code: settle(line.code) }));
}

/** Adds the `#line` directives that give `__LINE__` its values back. */
function keepNumbers(lines: NumberedLine[]): InlinedLine[] {
  if (!countsLines(lines)) return lines;
  let next = 1;
  let hasMoved = false;
  return lines.flatMap((line) => {
    const isMoved = line.number > 0 && line.number !== next;
    hasMoved ||= isMoved;
    // A conditional may have skipped the last `#line`.
    const isLost = !line.number || (hasMoved && /^(el|endif)/.test(directiveOf(line)[0]));
    next = isLost ? 0 : line.number + line.text.split(/\r\n?|\n/).length - 1;
    return isMoved ? [directive(`#line ${line.number}`, line.start), line] : line;
  });
}
