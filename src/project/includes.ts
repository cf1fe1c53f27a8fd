// `#include` as projects write it: quoted or not, with or without an extension, from the root or from a package.
import { realpathSync } from 'node:fs';
import { dirname, extname, isAbsolute, join } from 'node:path';
import { MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_SOURCE_LENGTH } from '../../assembly/shared/limits';
import type { IncludeResolver } from '../entries';
import { guardOf, linesOf } from '../glsl/lines';
import { ShaderError } from '../text/diagnostic';
import type { FileDiagnostic } from '../text/frame';
import { diagnosticAt } from './diagnostics';
import { type Files, foldersFrom, folderWith, isFile, isFolder, shortPath } from './files';
import { languageOfFile, withoutComments } from './kinds';
import type { Settings } from './settings';
import { joined, type Place, replaced, standingFor, type Traced, tracedOf } from './traced';

interface Directive {
  path: string;
  /** Its path is in angle brackets, as that of an engine's chunk is. */
  isBracketed: boolean;
  start: number;
}

const escaped = (text: string): string => text.replace(/[^\w#@]/g, '\\$&');

/** Finds and reads what one shader includes. */
export class Includes {
  private readonly pattern: RegExp;

  constructor(
    private readonly settings: Settings,
    private readonly files: Files,
  ) {
    const keywords = ['#[ \\t]*include', ...(settings.importKeywords ?? []).map(escaped)].join('|');
    const path = `[ \\t]*(?:"([^"\\n\\r]+)"|'([^'\\n\\r]+)'|<([^>\\n\\r]+)>)|[ \\t]+((?:(?!//|/\\*)[^\\s<>;"'])+)`;
    this.pattern = new RegExp(`(?:${keywords})(?:${path})(?:[ \\t]*;)?`, 'g');
  }

  /** The name of the file that a path leads to. */
  find(path: string, includer: string): string | undefined {
    const extensions = extname(path) && languageOfFile(path) ? [] : this.extensionsFor(includer);
    const names = [path, ...extensions.map((extension) => `${path}.${extension}`)];
    const candidates = function* (folders: Iterable<string>) {
      for (const folder of folders) yield* names.map((name) => join(folder, name));
    };
    const found = this.files.first(candidates(this.foldersFor(path, includer)));
    return found && isAbsolute(found) && !isAbsolute(includer) ? shortPath(found) : found;
  }

  private extensionsFor(includer: string): string[] {
    const { defaultExtension } = this.settings;
    if (defaultExtension !== undefined) return [defaultExtension.replace(/^\./, '')];
    return languageOfFile(includer) === 'wgsl' ? ['wgsl', 'glsl'] : ['glsl', 'wgsl'];
  }

  private *foldersFor(path: string, includer: string): Generator<string> {
    const { root, includeDirs = [] } = this.settings;
    const own = dirname(includer);
    if (path.startsWith('/')) yield* root === undefined ? ['.', folderWith('package.json', own) ?? '.'] : [root];
    yield* [own, ...includeDirs];
    if (isAbsolute(path)) yield '';
    if (/^[./]/.test(path)) return;
    for (const folder of foldersFrom(own))
      if (isFolder(join(folder, 'node_modules'))) yield join(folder, 'node_modules');
  }

  /** Replaces each directive that starts a line, outside the comments. */
  private rewrite(
    traced: Traced,
    replace: (directive: Directive, code: string) => Traced | string | undefined,
  ): Traced {
    let code: string | undefined;
    return replaced(traced, this.pattern, ({ 1: double, 2: single, 3: bracketed, 4: bare, index }) => {
      code ??= withoutComments(traced.text);
      let lineStart = index;
      while (/[ \t\ufeff]/.test(code[lineStart - 1] ?? '')) lineStart--;
      if (code[index] === ' ' || /[^\n\r]/.test(code[lineStart - 1] ?? '')) return undefined;
      return replace({ path: double ?? single ?? bracketed ?? bare, isBracketed: !!bracketed, start: index }, code);
    });
  }

  /** The files that a text includes, directly or not, under any setting of its macros. */
  allIn(text: string, includer: string, found = new Map<string, string>()): string[] {
    this.rewrite(tracedOf({ name: includer, text: text.replace(/\\\r?\n/g, '') }), ({ path }) => {
      const name = this.find(path, includer);
      if (!name || found.has(realpathSync(name))) return undefined;
      found.set(realpathSync(name), name);
      // Whoever compiles the shader reports a file that cannot be read.
      try {
        this.allIn(this.files.text(name).text, name, found);
      } catch {}
      return undefined;
    });
    return [...found.values()];
  }

  /** GLSL with its directives spelled as the library reads them. The lines stay as they were. */
  standardised(traced: Traced): Traced {
    return this.rewrite(traced, ({ path, isBracketed, start }) => {
      const spelled = isBracketed ? `<${path}>` : `"${path}"`;
      const isStandard = new RegExp(`#[ \\t]*include[ \\t]*${escaped(spelled)}(?![ \\t]*;)`, 'y');
      isStandard.lastIndex = start;
      return isStandard.test(traced.text) ? undefined : `#include ${spelled}`;
    });
  }

  /** A GLSL file as the library is to read it. */
  glslFile(name: string): Traced {
    const traced = this.standardised(tracedOf(this.files.text(name)));
    if (!this.settings.removeDuplicatedImports) return traced;
    return joined([traced, standingFor('\n#pragma once\n', traced.placeAt(traced.text.length))]);
  }

  /** For the shader at `path`, which the library knows as `fileName`. */
  resolver(path: string, fileName = path): IncludeResolver {
    return (included, includer) => {
      const name = this.find(included, includer === fileName ? path : includer);
      return name && { name, source: this.glslFile(name).text };
    };
  }

  /** A warning for each `#include` of a GLSL file that the shader has already, and that nothing guards. */
  repeats(traced: Traced, includer: string, seen = new Set<string>()): FileDiagnostic[] {
    const warnings: FileDiagnostic[] = [];
    this.rewrite(traced, ({ path, start }) => {
      const name = this.find(path, includer);
      if (!name) return undefined;
      const [file, isRepeat] = [this.glslFile(name), seen.has(realpathSync(name))];
      seen.add(realpathSync(name));
      if (!isRepeat) warnings.push(...this.repeats(file, name, seen));
      else if (!guardOf(linesOf(file.text)) && !/#\s*pragma\s+once/.test(file.text))
        warnings.push(
          diagnosticAt(traced.placeAt(start), 'warning', 'repeated-include', `'${path}' is included again`),
        );
      return undefined;
    });
    return warnings;
  }

  /**
   * WGSL with its includes put in. It has no guards, so at module scope a file counts once. An `#include` that finds
   * no file stays, and is an entry of `errors`.
   */
  expandWgsl(shader: Traced, own: string, errors: FileDiagnostic[]): Traced {
    const included = new Set<string>();
    let [count, length] = [0, shader.text.length];
    const expand = (traced: Traced, includer: string, chain: string[], isInBody: boolean): Traced => {
      let [counted, depth] = [0, 0];
      return this.rewrite(traced, ({ path, start }, code) => {
        for (; counted < start; counted++) depth += +(code[counted] === '{') - +(code[counted] === '}');
        const place = traced.placeAt(start);
        const name = this.find(path, includer);
        if (!name) return void errors.push(diagnosticAt(place, 'error', 'invalid-include', `cannot find '${path}'`));
        const identity = realpathSync(name);
        const mayRepeat = (isInBody || depth > 0) && !this.settings.removeDuplicatedImports;
        const isCycle = chain.includes(identity) || (isFile(own) && identity === realpathSync(own));
        if (isCycle || (included.has(identity) && !mayRepeat)) return '';
        included.add(identity);
        const file = this.files.text(name);
        length += file.text.length;
        if (++count > MAX_INCLUDES || chain.length > MAX_INCLUDE_DEPTH || length > MAX_SOURCE_LENGTH) refuse(place);
        const text = expand(tracedOf(file, place), name, [...chain, identity], isInBody || depth > 0);
        // It may end in a comment.
        return joined([text, standingFor('\n', text.placeAt(text.text.length))]);
      });
    };
    return expand(shader, own, [], false);
  }
}

function refuse(place: Place): never {
  throw new ShaderError([diagnosticAt(place, 'error', 'limit', 'the includes are too many, too long or too deep')]);
}
