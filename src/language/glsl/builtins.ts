// GLSL's own words as symbols. They depend on the version, the stage and the extensions, so the core lists them.
import { TokenSort, VocabularyField } from '../../../assembly/shared/glsl-notes';
import { Role } from '../../../assembly/shared/glsl-words';
import { Access } from '../../../assembly/shared/types';
import type { Core } from '../../core/binding';
import { stageOf } from '../../glsl/stage';
import type { CheckOptions } from '../../text/source-options';
import type { Signature } from '../answers';
import { inCore, wordsFrom } from '../core';
import { functionEntry, valueEntry } from '../manual';
import { builtin, type Named, signatureOf } from '../symbols';
import { declared, readForEditor, typesIn } from './reading';

export const DIRECTIONS: Record<number, string> = { [Access.Write]: 'out ', [Access.ReadWrite]: 'inout ' };

/** The core has the type of an element, since the length depends on the shader. */
const ARRAYS = /^gl_(FragData|ClipDistance|CullDistance|SampleMask(In)?)$/;

export class Vocabulary {
  readonly names = new Map<string, Named>();
  readonly layouts: Named[] = [];
  readonly extensions: Named[] = [];
  /** The types of the builtin variables, which are all the same in any table. */
  readonly variableTypes = new Map<Named, number>();

  constructor(
    private readonly directives: string,
    private readonly options: CheckOptions,
  ) {
    inCore((core) => readForEditor(core, directives, options) && this.list(core));
  }

  private list(core: Core): void {
    const rows = wordsFrom(core, 'glslVocabulary');
    const { spell } = typesIn(core);
    const names = core.names();
    for (let at = 0; at < rows.length; at += VocabularyField.Size) {
      const [word, sort, role, type, isOutput] = rows.subarray(at);
      const name = names[word];
      if (role === Role.Layout) this.layouts.push(builtin(name, 'word'));
      if (role === Role.Extension) this.extensions.push(builtin(name, 'word'));
      if (sort !== TokenSort.Name) {
        const signatures = () => constructorsOf(name);
        this.names.set(
          name,
          sort === TokenSort.TypeName ? builtin(name, 'type', { signatures }) : builtin(name, 'keyword'),
        );
      } else if (role === Role.Function || role === Role.Lookup || role === Role.Special) {
        let known: Signature[] | undefined;
        const signatures = () => (known ??= this.signaturesOf(name, word));
        this.names.set(name, builtin(name, 'function', { notes: functionEntry(name).notes, signatures }));
      } else if (role === Role.Variable || role === Role.Limit || role === Role.Constant) {
        const spelled = spell(type) + (ARRAYS.test(name) ? '[]' : '');
        const qualifier = role !== Role.Variable ? 'const' : isOutput ? 'out' : 'in';
        const symbol = builtin(name, role === Role.Variable ? 'variable' : 'constant', {
          type: spelled,
          declaration: `${qualifier} ${declared(name, spelled)}`,
          notes: valueEntry(name).notes,
          isReadOnly: !isOutput,
        });
        this.names.set(name, symbol);
        this.variableTypes.set(symbol, type);
      }
    }
  }

  private signaturesOf(name: string, word: number): Signature[] {
    return inCore((core) => {
      readForEditor(core, this.directives, this.options);
      const words = wordsFrom(core, 'glslSignatures', word);
      const { spell } = typesIn(core);
      const signatures = new Map<string, Signature>();
      for (let at = 0; at < words.length; ) {
        const [result, count] = [spell(words[at++]), words[at++]];
        const names = parametersOf(name, count, spell(words[at] ?? 0));
        const parameters = Array.from({ length: count }, (_, i) => {
          const [type, access] = [spell(words[at++]), words[at++]];
          return (DIRECTIONS[access] ?? '') + declared(names[i] ?? '', type);
        });
        const signature = signatureOf(`${result} ${name}`, parameters);
        signatures.set(signature.label, signature);
      }
      return [...signatures.values()];
    });
  }
}

/** The name of a lookup tells what it takes. GLSL 4.60, section 8.9. */
function parametersOf(name: string, count: number, firstType: string): string[] {
  if (name === 'atan' && count === 1) return ['x'];
  if (!/^(tex|image)/.test(name)) return functionEntry(name).parameters;
  if (name.endsWith('Size')) return ['source', 'level'];
  const gathers = name.includes('Gather');
  const parts: [unknown, ...string[]][] = [
    [/Shadow/.test(firstType) && (gathers || firstType.includes('CubeArray')), 'depth'],
    [firstType.includes('MS'), 'sampleIndex'],
    [/Lod|Fetch/.test(name), 'level'],
    [name.includes('Grad'), 'dx', 'dy'],
    [name.includes('Offset'), 'offset'],
  ];
  const last = gathers ? 'component' : name.includes('Store') ? 'texel' : 'bias';
  return ['source', 'coords', ...parts.flatMap(([isThere, ...names]) => (isThere ? names : [])), last];
}

function constructorsOf(name: string): Signature[] {
  const [, lanes, columns] = /vec(\d)$|mat(\d)/.exec(name) ?? [];
  const parts = lanes ? [...'xyzw'.slice(0, +lanes)] : Array.from({ length: +columns }, (_, i) => `column${i}`);
  return parts.length > 0 ? [signatureOf(name, parts), signatureOf(name, ['value'])] : [];
}

const MOST_KEPT = 8;
const kept = new Map<string, Vocabulary>();

export function vocabularyFor(code: string, options: CheckOptions): Vocabulary {
  const stage = stageOf(options);
  const directives = (code.match(/#[ \t]*(?:version|extension)\b.*/g) ?? []).join('\n');
  const key = `${stage} ${directives}`;
  const vocabulary = kept.get(key) ?? new Vocabulary(directives, { stage });
  kept.delete(key);
  kept.set(key, vocabulary);
  for (const oldest of kept.keys()) if (kept.size > MOST_KEPT) kept.delete(oldest);
  return vocabulary;
}

const DIRECTIVES = 'define undef if ifdef ifndef elif else endif include version extension pragma error line';

/** By the line before a word. */
const WORDS_AFTER: [RegExp, string][] = [
  [/^\s*#\s*$/, DIRECTIVES],
  [/^\s*#\s*extension\s+\w+\s*:\s*$/, 'enable require warn disable'],
  [/^\s*#\s*version\s+\d+\s+$/, 'es core'],
  [/^\s*#\s*(define\s+$|version|include|error|pragma|else|endif|line)/, ''],
  [/\bprecision\s+$/, 'highp mediump lowp'],
  [/\bstruct\s+$/, ''],
];

/** Only a type or another qualifier follows one of these. */
const QUALIFIER =
  /^(const|uniform|buffer|shared|attribute|varying|in|out|inout|(high|medium|low)p|flat|smooth|noperspective|centroid|readonly|writeonly|coherent|restrict|volatile|struct)$/;

const isType = (kind: Named['kind']): boolean => kind === 'type' || kind === 'struct';

export function glslChoices(line: string, vocabulary: Vocabulary, visible: () => Named[]): Named[] | undefined {
  const words = WORDS_AFTER.find(([pattern]) => pattern.test(line))?.[1];
  if (words !== undefined) return (words.match(/\w+/g) ?? []).map((word) => builtin(word, 'keyword'));
  if (/^\s*#\s*extension\s+$/.test(line)) return vocabulary.extensions;
  const macros = () => visible().filter(({ kind }) => kind === 'macro');
  if (/^\s*#\s*(ifn?def|undef)|^\s*#.*\bdefined[\s(]+$/.test(line)) return macros();
  if (/^\s*#\s*(if|elif)/.test(line)) return [...macros(), builtin('defined', 'keyword')];
  if (/\blayout\s*\((?:[^()]*,)?\s*$/.test(line)) return vocabulary.layouts;
  const word = /(\w+)[ \t]+$/.exec(line)?.[1];
  // In a macro's body anything may follow.
  if (!word || /^\s*#/.test(line)) return undefined;
  if (QUALIFIER.test(word))
    return visible().filter(({ kind, name }) => isType(kind) || kind === 'macro' || QUALIFIER.test(name));
  // A new name.
  return visible().some(({ kind, name }) => name === word && isType(kind)) ? [] : undefined;
}
