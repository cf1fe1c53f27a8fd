// Answers an editor's questions about one version of one shader. It uses nothing of Node or of any editor.
import { check } from '../entries';
import { located } from '../project/diagnostics';
import type { Draft } from '../project/model';
import { tracedOf } from '../project/traced';
import type { FileDiagnostic } from '../text/frame';
import type { CheckOptions } from '../text/source-options';
import {
  type Completions,
  type Hover,
  type Location,
  type Mentions,
  type OutlineItem,
  type Range,
  RenameError,
  type SignatureHelp,
  type Token,
  type TypeHint,
} from './answers';
import { completionOf, describe, fittingFirst, likelyType, notesOf, signaturesOf } from './describe';
import { indexGlsl } from './glsl';
import { mentionsIn } from './mentions';
import { Places } from './places';
import { keyOf, meansTheSame, renamedDraft, wordsToRename } from './rename';
import { byStart, holds, type Index, listAt, type Named, type Use, visibleAt } from './symbols';
import { callAround, isInComment, previousMark, wordAround } from './text';
import { indexWgsl } from './wgsl';

/** A use where its file has it. */
interface Placed extends Location {
  use: Use;
}

function indexOf(draft: Draft): Index {
  const { from, overrides = {} } = draft.options;
  const index = from === 'glsl' ? indexGlsl(draft) : indexWgsl(draft);
  for (const { name, symbol } of index.bindings)
    if (symbol.isGlobal && Object.hasOwn(overrides, name)) symbol.fixed = "the settings' overrides name it";
  return index;
}

const locationOf = ({ file, start, end }: Location): Location => ({ file, start, end });

export const distinct = <Each extends Location>(locations: Each[]): Each[] => {
  const first = new Map<string, Each>();
  for (const location of locations) if (!first.has(keyOf(location))) first.set(keyOf(location), location);
  return [...first.values()];
};

/** A `file` that is left out is the shader's own. Nothing is read until the first question. */
export class LanguageService {
  private known?: { index: Index; places: Places };
  private ownPlaces?: Places;
  private byFile?: Map<string, Placed[]>;

  constructor(
    private readonly draft: Draft,
    private readonly own: string,
  ) {}

  /** For a shader that is one text. */
  static of(source: string, options: Omit<CheckOptions, 'include'> = {}): LanguageService {
    const name = options.fileName ?? '';
    return new LanguageService({ text: tracedOf({ name, text: source }), options }, name);
  }

  get language(): 'wgsl' | 'glsl' {
    return this.draft.options.from === 'glsl' ? 'glsl' : 'wgsl';
  }

  private get read() {
    if (!this.known) {
      const index = indexOf(this.draft);
      this.known = { index, places: new Places(index.text) };
    }
    return this.known;
  }

  /** Those of the library's `check`. */
  diagnostics(): FileDiagnostic[] {
    const { text, options } = this.draft;
    return check(text.text, options).map((each) => located(each, text));
  }

  /** Whether the shader has the character at or before a place, as a script's literal may not. */
  covers(offset: number, file = this.own): boolean {
    this.ownPlaces ??= new Places(this.draft.text);
    return this.ownPlaces.positionOf(file, offset) !== undefined;
  }

  private usesIn(file: string): Placed[] {
    if (!this.byFile) {
      const { index, places } = this.read;
      this.byFile = new Map();
      for (const use of index.uses) {
        const location = places.locateWord(use);
        if (location) listAt(this.byFile, location.file).push({ ...location, use });
      }
      for (const placed of this.byFile.values()) placed.sort(byStart);
    }
    return this.byFile.get(file) ?? [];
  }

  private usesAt(offset: number, file: string): Placed[] {
    return this.usesIn(file).filter((placed) => holds(placed, offset));
  }

  private symbolsAt(offset: number, file: string): Named[] {
    return this.usesAt(offset, file).map(({ use }) => use.symbol);
  }

  hover(offset: number, file = this.own): Hover | undefined {
    const [placed] = this.usesAt(offset, file);
    if (!placed) return undefined;
    const { code, notes } = describe(this.read.index, placed.use);
    const saysNothing = placed.use.symbol.isBuiltin && code === placed.use.symbol.name && notes.length === 0;
    return saysNothing ? undefined : { start: placed.start, end: placed.end, code, notes };
  }

  private declarationsOf(symbols: (Named | undefined)[]): Location[] {
    return distinct(symbols.flatMap((symbol) => (symbol?.at && this.read.places.locate(symbol.at)) ?? []));
  }

  definition(offset: number, file = this.own): Location[] {
    return this.declarationsOf(this.symbolsAt(offset, file));
  }

  /** The struct that the value at a place is made of. */
  typeDefinition(offset: number, file = this.own): Location[] {
    return this.declarationsOf(this.symbolsAt(offset, file).map(({ struct }) => struct));
  }

  /** With the declaration among them. */
  references(offset: number, file = this.own): Location[] {
    const symbols = new Set(this.symbolsAt(offset, file).filter(({ kind }) => kind !== 'keyword'));
    const all = [...(this.byFile?.values() ?? [])].flat();
    return distinct(all.filter(({ use }) => symbols.has(use.symbol))).map(locationOf);
  }

  /** The cursor's position in the text, unless it is in a comment. */
  private cursorAt(offset: number, file: string): number | undefined {
    const { index, places } = this.read;
    const position = places.positionOf(file, offset);
    const isCode = position !== undefined && !isInComment(index.text.text, position, this.language === 'wgsl');
    return isCode ? position : undefined;
  }

  completions(offset: number, file = this.own): Completions | undefined {
    const position = this.cursorAt(offset, file);
    if (position === undefined) return undefined;
    const { index } = this.read;
    const { code } = index;
    const { start } = wordAround(code, position);
    const typed = code.slice(start, position);
    const mark = previousMark(code, start);
    const isInNumber = /^\d/.test(
      code.slice(wordAround(code, code[start - 1] === '.' ? start - 1 : start).start, position),
    );
    if (isInNumber) return undefined;
    const visible = () => {
      const own = visibleAt(index, position).filter(({ stage }) => !stage);
      const hidden = new Set(own.map(({ name }) => name));
      return [
        ...own,
        ...[...index.builtins().values()].filter(({ name, kind }) => kind !== 'word' && !hidden.has(name)),
      ];
    };
    const isMember = code[mark] === '.' && !/^\d/.test(code.slice(wordAround(code, mark).start, mark));
    const symbols = isMember ? index.membersAfter(mark, typed) : (index.choicesAt(start, visible) ?? visible());
    return { start: offset - typed.length, end: offset, items: symbols.map((symbol) => completionOf(index, symbol)) };
  }

  signatureHelp(offset: number, file = this.own): SignatureHelp | undefined {
    const position = this.cursorAt(offset, file);
    const { index } = this.read;
    const call = position === undefined ? undefined : callAround(index.code, position, this.language === 'wgsl');
    if (!call) return undefined;
    const { callee, argument, first } = call;
    const name = index.code.slice(callee.start, callee.end);
    const symbol =
      index.uses.find(({ start }) => start === callee.start)?.symbol ??
      visibleAt(index, callee.start).find((each) => each.name === name) ??
      index.builtins().get(name);
    const signatures = symbol && symbol.at?.start !== callee.start ? signaturesOf(symbol) : [];
    if (!symbol || signatures.length === 0) return undefined;
    const fits = signatures.filter(({ parameters }) => parameters.length > argument);
    const called = symbol.overloads && fits.find(({ label }) => label === symbol.declaration);
    const type = likelyType(index, first) ?? likelyType(index, { start: first.start, end: position as number });
    const likely = called ?? fittingFirst(fits, type);
    return {
      signatures,
      signature: Math.max(0, signatures.indexOf(likely)),
      parameter: argument,
      notes: notesOf(index, symbol),
    };
  }

  outline(file = this.own): OutlineItem[] {
    const itemOf = ({ name, kind, type, stage, at, extent, members = [] }: Named): OutlineItem[] => {
      const [own, all] = [at, extent].map((range) => range && this.read.places.locate(range));
      if (own?.file !== file) return [];
      const { start, end } = all?.file === file && holds(all, own.start) && holds(all, own.end) ? all : own;
      const nameRange = { start: own.start, end: own.end };
      return [{ name, kind, detail: type, stage, start, end, nameRange, children: members.flatMap(itemOf) }];
    };
    const globals = new Set(this.usesIn(file).flatMap(({ use }) => (use.symbol.isGlobal ? use.symbol : [])));
    return [...globals].flatMap(itemOf).sort((a, b) => byStart(a.nameRange, b.nameRange));
  }

  /** The names of a file in order, each with what it stands for. */
  tokens(file = this.own): Token[] {
    return distinct(this.usesIn(file)).map(({ start, end, use: { symbol, start: position } }) => ({
      start,
      end,
      kind: symbol.kind,
      isDeclaration: symbol.at?.start === position,
      isReadOnly: symbol.isReadOnly === true,
      isBuiltin: symbol.isBuiltin === true,
    }));
  }

  typeHints(file = this.own): TypeHint[] {
    const { index, places } = this.read;
    return index.inferred.flatMap(({ at, type = '' }) => {
      const location = at && places.locateWord(at);
      if (location?.file !== file) return [];
      return { offset: location.end, label: `: ${type}`, isInsertable: !/abstract|^__/.test(type) };
    });
  }

  /** The name at a place. Throws `RenameError` if it cannot be changed. */
  prepareRename(offset: number, file = this.own): Range & { name: string } {
    const [placed] = this.usesAt(offset, file);
    if (!placed) throw new RenameError('there is no known name here');
    const name = this.read.index.code.slice(placed.use.start, placed.use.end);
    this.wordsRenamedWith(name, [placed]);
    return { start: placed.start, end: placed.end, name };
  }

  mentionsOf(name: string): Mentions {
    return mentionsIn(this.read.index, this.read.places, name, this.draft.options);
  }

  /** The words of this shader that have to change if those do, those included. Throws `RenameError`. */
  wordsRenamedWith(name: string, words: Location[]): Location[] {
    return wordsToRename(this.read.index, this.read.places, name, new Set(words.map(keyOf)));
  }

  /** Throws `RenameError` unless the shader would mean the same with a new name for those words. */
  demandSameMeaning(name: string, newName: string, words: Location[]): void {
    const { index } = this.read;
    if (index.isReserved(newName)) throw new RenameError(`'${newName}' cannot be a name`);
    if (!meansTheSame(index, indexOf(renamedDraft(this.draft, name, newName, new Set(words.map(keyOf))))))
      throw new RenameError(`'${newName}' would clash with a name that the shader has`);
  }

  /** The words that the new name is to replace. Throws `RenameError`. */
  rename(offset: number, newName: string, file = this.own): Location[] {
    return renameIn([this], { ...this.prepareRename(offset, file), file }, newName);
  }
}

/** The same for shaders that share files. What one of them has to change, the others have to follow. */
export function renameIn(
  services: LanguageService[],
  word: Location & { name: string },
  newName: string,
  first: Location[] = [word],
): Location[] {
  let words = first.map(locationOf);
  for (let count = 0; count < words.length; ) {
    count = words.length;
    words = distinct([...words, ...services.flatMap((service) => service.wordsRenamedWith(word.name, words))]);
    if (services.length === 1) break;
  }
  for (const service of services) service.demandSameMeaning(word.name, newName, words);
  return words;
}
