// Which of a workspace's shaders include which files.
import { resolve } from 'node:path';
import type { Project } from '../project/config';
import { Includes } from '../project/includes';
import type { Documents } from './documents';

interface Entry {
  /** The lines that decide what it includes. */
  directives: string;
  /** Directly or not, under any setting of its macros. */
  included: string[];
}

const directivesIn = (text: string): string => text.match(/(?:include|import|require)\b.*/g)?.join() ?? '';

export class Includers {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly documents: Documents,
    private readonly project: Project,
  ) {}

  /** Most edits change no directive. */
  noteEdit(path: string, lines: string): void {
    const known = directivesIn(lines) && this.entries.get(path);
    if (!known || known.directives === directivesIn(this.documents.open.get(path)?.getText() ?? '')) return;
    for (const [other, { included }] of this.entries)
      if (other === path || included.includes(path)) this.entries.delete(other);
  }

  private async read(path: string): Promise<Entry> {
    try {
      const settings = await this.project.settingsFor(path);
      const files = this.documents.newFiles();
      const { text } = files.text(path);
      const included = settings.isExcluded ? [] : new Includes(settings, files).allIn(text, path);
      return { directives: directivesIn(text), included: included.map((name) => resolve(name)) };
    } catch {
      // Whoever opens the file is told what is wrong.
      return { directives: '', included: [] };
    }
  }

  /** Those among the candidates that include a file, and that none of the others includes. */
  async of(path: string, candidates: Iterable<string>): Promise<string[]> {
    const found = new Map<string, Entry>();
    for (const candidate of candidates) {
      const entry = this.entries.get(candidate) ?? (await this.read(candidate));
      this.entries.set(candidate, entry);
      if (candidate !== path && entry.included.includes(path)) found.set(candidate, entry);
    }
    const inner = new Set([...found.values()].flatMap(({ included }) => included));
    return [...found.keys()].filter((candidate) => !inner.has(candidate));
  }
}
