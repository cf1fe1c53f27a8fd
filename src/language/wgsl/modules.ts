// Makes one WGSL text of a WESL shader and the modules that it reaches. Imports, the qualifiers of paths and conditions
// become spaces, so every arm is read and no position moves. The linker's own text would not do: it has only what is
// used, and there is none while a module has errors.
import type { ModuleFinder } from '../../project/model';
import { joined, standingFor, type Traced } from '../../project/traced';
import { CONDITION } from '../../project/wesl/condition';
import { KEYWORDS } from '../../wgsl/words';
import type { Range } from '../answers';
import { blank, codeOf } from '../text';

/** The last name of a path. It is empty if it has yet to be typed. */
export interface Item extends Range {
  name: string;
  /** The path of the module that is to declare it, if there is one. */
  module?: string;
}

export interface Module extends Range {
  path: string;
  /** Each with the name that it gets here. */
  imports: { item: Item; alias: Item }[];
  /** The paths in its code. */
  qualified: Item[];
}

const IMPORT = /\bimport\b/g;
const PART = /\s*(::|[{},;]|\p{XID_Continue}+)/uy;
const PATH = /(?<!\w)((?:\w+\s*::[ \t]*)+)(\p{XID_Continue}*)/gu;
const GUARD = new RegExp(`${CONDITION}|@else\\b`, 'g');

interface Written {
  path: Item[];
  alias?: Item;
}

/** The paths of the import whose keyword ends at a position, and where that statement ends. */
function importAt(code: string, from: number): { items: Written[]; end: number } {
  const items: Written[] = [];
  const prefixes: Item[][] = [];
  let current: Written = { path: [] };
  let [end, last] = [from, '::'];
  const finish = (position: number) => {
    if (/[:{,]/.test(last)) current.path.push({ name: '', start: end, end: position });
    if (last !== '}') items.push(current);
    current = { path: [...(prefixes.at(-1) ?? [])] };
  };
  for (;;) {
    PART.lastIndex = end;
    const part = PART.exec(code)?.[1];
    const word = { name: part ?? '', start: PART.lastIndex - (part?.length ?? 0), end: PART.lastIndex };
    const isWord = !/[:{},;]/.test(word.name);
    if (!part || (isWord && (KEYWORDS.includes(part) || !(/^(::|\{|,|as)$/.test(last) || part === 'as')))) break;
    if (part === '{') prefixes.push([...current.path]);
    else if (/[},;]/.test(part)) finish(word.start);
    else if (last === 'as') current.alias = word;
    else if (isWord && part !== 'as') current.path.push(word);
    if (part === '}') prefixes.pop();
    [end, last] = [word.end, part];
    if (part === ';') return { items, end };
  }
  finish(end);
  return { items, end };
}

/** `plain` is the text for the core. */
export function gather(own: Traced, finder: ModuleFinder): { text: Traced; plain: string; modules: Module[] } {
  const texts = new Map([[finder.main, own]]);
  const read = Array.from(texts, ([path, text]) => {
    const itemOf = (last: Item, names: string[]): Item => {
      const holder = names.length > 1 ? finder.holderOf(names, path) : undefined;
      if (holder && !texts.has(holder.path)) texts.set(holder.path, holder.text);
      return { ...last, module: holder?.path };
    };
    return { path, ...readModule(text, itemOf) };
  });
  // The shader's own module comes last, where a brace that it lacks can swallow no other.
  read.reverse();
  let base = 0;
  const modules = read.map(({ path, text, imports, qualified }): Module => {
    const start = base;
    const moved = (item: Item) => ({ ...item, start: start + item.start, end: start + item.end });
    base += text.text.length + 1;
    return {
      path,
      start,
      end: base - 1,
      imports: imports.map(({ item, alias }) => ({ item: moved(item), alias: moved(alias) })),
      qualified: qualified.map(moved),
    };
  });
  const parts = read.flatMap(({ text }) => [text, standingFor('\n', text.placeAt(text.text.length))]);
  return { text: joined(parts), plain: read.map(({ plain }) => plain).join('\n'), modules };
}

function readModule(text: Traced, itemOf: (last: Item, names: string[]) => Item) {
  const code = codeOf(text.text, true).replace(GUARD, blank);
  const paths = new Map<string, string[]>();
  const imports: Module['imports'] = [];
  let rest = '';
  for (const { index } of code.matchAll(IMPORT)) {
    if (index < rest.length) continue;
    const { items, end } = importAt(code, index + 'import'.length);
    for (const { path, alias } of items) {
      const names = path.map(({ name }) => name);
      const item = itemOf(path.at(-1) as Item, names);
      imports.push({ item, alias: alias ?? item });
      paths.set((alias ?? item).name, names);
    }
    rest += code.slice(rest.length, index) + blank(code.slice(index, end));
  }
  const qualified: Item[] = [];
  const plain = (rest + code.slice(rest.length)).replace(PATH, (all, qualifier: string, name: string, at: number) => {
    const [first, ...others] = qualifier.match(/\w+/g) as string[];
    const last = { name, start: at + qualifier.length, end: at + all.length };
    qualified.push(itemOf(last, [...(paths.get(first) ?? [first]), ...others, name]));
    return blank(qualifier) + name;
  });
  return { text, plain, imports, qualified };
}
