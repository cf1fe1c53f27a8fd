// The roots that the open documents are read in. Each is kept until a file that went into it changes.
import { dirname } from 'node:path';
import { Project } from '../project/config';
import { withoutComments } from '../project/kinds';
import { LITERAL_HINT } from '../project/literals/find';
import type { Documents } from './documents';
import type { Host } from './host';
import { Includers } from './includers';
import { SCRIPT_GLOB, SHADER_GLOB } from './protocol';
import { holdsLiterals, Root } from './root';

/** A file that many shaders include is checked in so many of them as it is typed. */
const MOST_INCLUDERS = 4;

const ENTRY_POINT = /\bvoid\s+main(?:Image)?\s*\(|@\s*(?:vertex|fragment|compute)\b/;

/** An edit to lines without this neither makes an entry point nor ends one. */
const NEAR_ENTRY_POINT = /void|main|@|vertex|fragment|compute|\/\*|\*\//;

export class Workspace {
  /** It counts the changes, so that whoever has waited can tell that an answer is out of date. */
  epoch = 0;
  private project = new Project();
  private includers: Includers;
  private readonly roots = new Map<string, { root: Root; checked: Promise<Root> }>();
  private readonly found = new Map<string, Promise<string[]>>();
  /** By path, whether the file has an entry point. Finding that out at each edit would take a fifth of a check. */
  private readonly areWhole = new Map<string, boolean>();
  /** Until the host has the files. */
  private ready: Promise<void> = Promise.resolve();

  constructor(
    readonly documents: Documents,
    private readonly host: Host,
  ) {
    this.includers = new Includers(documents, this.project);
  }

  /** Whether the edit, which touched those lines, also bears on another open document. */
  noteEdit(path: string, lines: string): boolean {
    const has = (root: Root, file: string) => root.path === file || root.files.read.has(file);
    const others = [...this.documents.open.keys()].filter((other) => other !== path);
    const stale = [...this.roots.values()].map(({ root }) => root).filter((root) => has(root, path));
    this.epoch++;
    if (NEAR_ENTRY_POINT.test(lines)) this.areWhole.delete(path);
    this.includers.noteEdit(path, lines);
    this.drop((root) => stale.includes(root));
    return stale.some((root) => others.some((other) => has(root, other)));
  }

  /** For when anything on the disk may have changed. `fetching` is the host's work of finding out what. */
  forget(fetching?: Promise<void>): void {
    this.epoch++;
    if (fetching) this.ready = this.ready.then(() => fetching);
    this.project = new Project();
    this.includers = new Includers(this.documents, this.project);
    this.found.clear();
    this.areWhole.clear();
    this.drop(() => true);
  }

  /** Lets go of the roots that are not among these. */
  keepOnly(kept: Set<Root>): void {
    for (const [path, { root }] of this.roots) if (!kept.has(root)) this.roots.delete(path);
  }

  private drop(isStale: (root: Root) => boolean): void {
    for (const [path, { root }] of this.roots) {
      if (!isStale(root)) continue;
      this.roots.delete(path);
      root.expire();
    }
  }

  private rootAt(path: string): Promise<Root> {
    let known = this.roots.get(path);
    if (!known) {
      const root = new Root(path, this.documents.newFiles(), this.documents.open.get(path)?.languageId);
      known = { root, checked: root.check(this.project) };
      this.roots.set(path, known);
    }
    return known.checked;
  }

  /** With no workspace, the folders of the open documents stand for one, without the folders in them. */
  async filesMatching(glob: string): Promise<string[]> {
    const { folders, open, pathOf } = this.documents;
    await this.ready;
    const search = () =>
      folders.length > 0
        ? this.host.findFiles(
            glob,
            folders.map((folder) => pathOf(folder.toString())),
          )
        : this.host.findFiles(glob.replace('**/', ''), [...new Set([...open.keys()].map(dirname))]);
    if (!this.found.has(glob))
      this.found.set(
        glob,
        search().catch(() => []),
      );
    return (await this.found.get(glob)) as string[];
  }

  /** The open ones come first. */
  private async includersOf(path: string): Promise<string[]> {
    const all = new Set([...this.documents.open.keys(), ...(await this.filesMatching(SHADER_GLOB))]);
    return this.includers.of(path, all);
  }

  /** A file with no entry point need not be valid alone if others include it, and is read where it is included. */
  async rootsOf(path: string): Promise<Root[]> {
    await this.ready;
    const isWhole =
      this.areWhole.get(path) ??
      (holdsLiterals(path) || ENTRY_POINT.test(withoutComments(this.documents.at(path)?.getText() ?? '')));
    this.areWhole.set(path, isWhole);
    const includers = isWhole ? [] : await this.includersOf(path);
    const paths = includers.length > 0 ? includers.slice(0, MOST_INCLUDERS) : [path];
    return Promise.all(paths.map((each) => this.rootAt(each)));
  }

  /** Every root that has one of these files, by being it or by including it. */
  async rootsReaching(paths: string[]): Promise<Root[]> {
    const all = new Set<string>();
    for (const path of paths) {
      const includers = holdsLiterals(path) ? [] : await this.includersOf(path);
      for (const each of includers.length > 0 ? includers : [path]) all.add(each);
    }
    const scripts = paths.every(holdsLiterals) ? [] : await this.filesHaving(/#\s*include/, [SCRIPT_GLOB]);
    return Promise.all([...new Set([...all, ...scripts.filter(holdsLiterals)])].map((path) => this.rootAt(path)));
  }

  /** The roots of the files that have a name as a word, whatever it means there. */
  async rootsNaming(name: string, isWanted = (_path: string) => true): Promise<Root[]> {
    const word = new RegExp(`(?<!\\w)${name}(?!\\w)`);
    const roots: Root[] = [];
    for (const path of await this.filesHaving(word, [SHADER_GLOB, SCRIPT_GLOB]))
      if (isWanted(path)) roots.push(...(await this.rootsOf(path)));
    return roots;
  }

  /** Of the open documents and the files that match, those with a shader in them and with the pattern. */
  private async filesHaving(pattern: RegExp, globs: string[]): Promise<string[]> {
    const files = await Promise.all(globs.map((glob) => this.filesMatching(glob)));
    return [...new Set([...this.documents.open.keys(), ...files.flat()])].filter((path) => {
      const text = this.documents.at(path)?.getText() ?? '';
      return pattern.test(text) && (!holdsLiterals(path) || LITERAL_HINT.test(text));
    });
  }
}
