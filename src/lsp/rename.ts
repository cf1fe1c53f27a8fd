// Renames across the workspace, or refuses where a use might be left behind.
import { basename, resolve } from 'node:path';
import type { TextEdit } from 'vscode-languageserver';
import { type Location, type Mentions, RenameError, renameIn } from '../language';
import type { Root, Unit } from './root';
import { modified, type Session } from './session';

type Word = Location & { name: string };

/** A shader, with what it has of the name. */
interface Mentioner extends Mentions, Unit {
  root: Root;
}

async function mentionersIn(roots: Root[], name: string): Promise<Mentioner[]> {
  const mentioners: Mentioner[] = [];
  for (const root of new Set(roots))
    for (const unit of await root.units()) mentioners.push({ root, ...unit, ...unit.service.mentionsOf(name) });
  return mentioners;
}

const among = (words: Location[], { file, start }: Location) =>
  words.some((word) => word.start === start && word.file === file);

class Renaming {
  private words: Location[];
  /** The shaders that have one of the words. */
  private own: Mentioner[] = [];
  /** The rest of those in the same language, but for the ones that a config excludes. */
  private others: Mentioner[] = [];

  constructor(
    private readonly session: Session,
    private readonly word: Word,
  ) {
    this.words = [word];
  }

  async to(newName: string): Promise<Location[]> {
    // Each word that is taken along may bring in more shaders.
    for (let count = 0; count < this.words.length; ) {
      count = this.words.length;
      await this.sortShaders();
      const services = this.own.map(({ service }) => service);
      this.words = renameIn(services, this.word, newName, this.words);
      if (count === this.words.length) this.words.push(...this.otherEnds());
    }
    this.demandNoneUnknown();
    const guessed = this.own.find(({ isGuessed }) => isGuessed);
    if (guessed) this.refuse(guessed.known[0], 'is in a script that has a syntax error');
    return this.words;
  }

  private get renamed() {
    return this.own.flatMap(({ known }) => known.filter((mention) => among(this.words, mention)));
  }

  private async sortShaders(): Promise<void> {
    const { workspace } = this.session;
    const { name } = this.word;
    const reaching = await workspace.rootsReaching([...new Set(this.words.map(({ file }) => resolve(file)))]);
    const hasWord = ({ known }: Mentioner) => known.some((mention) => among(this.words, mention));
    this.own = (await mentionersIn(reaching, name)).filter(hasWord);
    if (this.own.length > 0 && this.renamed.every(({ isLocal }) => isLocal)) return;

    const all = await mentionersIn([...reaching, ...(await workspace.rootsNaming(name))], name);
    this.own = all.filter(hasWord);
    const language = this.own[0]?.service.language;
    this.others = all.filter(
      (each) => !hasWord(each) && each.service.language === language && !each.root.settings.isExcluded,
    );
  }

  /** GLSL links a varying with no location by its name. Only the host knows the pairs, and all hold if all change. */
  private otherEnds(): Location[] {
    const ends = new Set(this.renamed.flatMap(({ varying }) => varying ?? []));
    if (ends.size === 0) return [];
    const hidden = this.others.find(({ hiddenVarying }) => hiddenVarying)?.hiddenVarying;
    if (hidden) this.refuse(hidden, 'has a varying of that name in code that is left out');
    const varyings = this.others.flatMap(({ known }) => known.filter(({ varying }) => varying));
    for (const { varying } of varyings) if (varying) ends.add(varying);
    return ends.size > 1 ? varyings : [];
  }

  /** The host may join a piece to any shader, and a config that could not be read may include it in one. */
  private demandNoneUnknown(): void {
    const shared = this.renamed.filter(({ isLocal }) => !isLocal);
    const isInPiece = this.own.some(({ root, isPiece }) => isPiece || shared.some(({ file }) => file !== root.path));
    for (const { unknown, isPiece } of this.others) {
      const word = unknown.find((word) => shared.some(({ isMember }) => isMember === word.isMember));
      if (word && (isPiece || isInPiece)) this.refuse(word, 'uses that name, and what it means there is not known');
    }
  }

  private refuse({ file, start }: Location, reason: string): never {
    const line = (this.session.documents.at(resolve(file))?.positionAt(start).line ?? 0) + 1;
    throw new RenameError(`'${this.word.name}' cannot be renamed: ${basename(file)}:${line} ${reason}`);
  }
}

/** By URI. Throws `RenameError`. */
export async function editsToRename(session: Session, word: Word, newText: string) {
  const { workspace, documents } = session;
  const { epoch } = workspace;
  const words = await new Renaming(session, word).to(newText);
  if (epoch !== workspace.epoch) throw modified();

  const edited = documents.locationsOf(words);
  const isInPackage = ({ file }: Location) => file !== word.file && /[\\/]node_modules[\\/]/.test(file);
  if (edited.length < words.length || words.some(isInPackage))
    throw new RenameError(`'${word.name}' cannot be renamed: a package names it`);
  const changes: Record<string, TextEdit[]> = {};
  for (const { uri, range } of edited) {
    changes[uri] ??= [];
    changes[uri].push({ range, newText });
  }
  return changes;
}
