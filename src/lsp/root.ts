// A file that is checked on its own, at one moment: a shader with all that it includes, or a script with its literals.
import { basename } from 'node:path';
import { NEEDS_STAGE } from '../glsl/stage';
import { LanguageService } from '../language';
import type { FileSettings, Project } from '../project/config';
import { type Files, ProjectError } from '../project/files';
import { isPage, isScript, languageOfFile, stageOfCode } from '../project/kinds';
import { literalsIn } from '../project/literals/find';
import { openLiteral } from '../project/literals/judge';
import type { Literal } from '../project/literals/literal';
import { reviewLiterals } from '../project/literals/review';
import type { Shader } from '../project/model';
import { openText } from '../project/open';
import { optionsIn } from '../project/settings';
import { joined, type SourceFile, sliced, standingFor, type Traced, tracedOf } from '../project/traced';
import { ShaderError } from '../text/diagnostic';
import type { FileDiagnostic } from '../text/frame';
import type { StageName } from '../text/source-options';
import { guessLiterals } from './broken-script';

/** One shader of a root. */
export interface Unit {
  /** Absent for a literal whose text is known only in part. */
  shader?: Shader;
  service: LanguageService;
  /** Where it starts in the root's file. */
  origin: number;
  /** Its script cannot be parsed, so it may run on into the script's own code. */
  isGuessed?: boolean;
}

export const holdsLiterals = (path: string): boolean => isScript(path) || isPage(path);

/** How the message starts for an error in a file that a whole GLSL shader includes. */
const IN_INCLUDE = /^(.+?):\d+: /;

/** It keeps the space at a literal's end, where the cursor may be, from being trimmed. */
const LAST_LINE = tracedOf({ name: '', text: '\n//', isHosts: true });

export class Root {
  readonly diagnostics: FileDiagnostic[] = [];
  settings: FileSettings = {};
  private isStale = false;
  private life?: AbortController;
  private shader?: Shader;
  private opened?: Promise<Unit[]>;

  /** `languageId` is the editor's, for a file whose name gives no language. */
  constructor(
    readonly path: string,
    readonly files: Files,
    private readonly languageId?: string,
  ) {}

  /** It is aborted when a file that went into the root changes. Most roots end before anyone has asked for it. */
  get signal(): AbortSignal {
    this.life ??= new AbortController();
    if (this.isStale) this.life.abort('edited');
    return this.life.signal;
  }

  expire(): void {
    this.isStale = true;
    this.life?.abort('edited');
  }

  private get file(): SourceFile {
    return this.files.text(this.path);
  }

  /** Never throws: what goes wrong becomes a diagnostic. */
  async check(project: Project): Promise<this> {
    await this.attempt(async () => {
      this.settings = await project.settingsFor(this.path);
    });
    await this.attempt(() => (holdsLiterals(this.path) ? this.checkLiterals() : this.checkShader()));
    const { unrun, isExcluded } = this.settings;
    if (unrun && (this.shader || this.diagnostics.length > 0))
      this.note('info', 'untrusted', `${basename(unrun)} is code, and is run only in a trusted workspace on a disk`, {
        help: "use sinter.config.json, or trust the workspace: in editors other than VS Code, set the option 'trusted'",
      });
    if (isExcluded) this.diagnostics.length = 0;
    return this;
  }

  /** About the file as a whole. */
  private note(severity: FileDiagnostic['severity'], code: string, message: string, more?: { help: string }): void {
    this.diagnostics.push({ severity, code, message, span: { start: 0, end: 0, line: 1, column: 1 }, ...more });
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const { message, name } = error as Error;
      if (error instanceof ShaderError) this.diagnostics.push(...error.diagnostics);
      else this.note('error', name === 'InternalError' ? 'internal' : 'project', message);
    }
  }

  private async checkLiterals(): Promise<void> {
    if (this.settings.literals !== false) this.diagnostics.push(...(await reviewLiterals(this.file, this)).diagnostics);
  }

  private async checkShader(fallback?: StageName): Promise<void> {
    const { path, settings, files, file } = this;
    const from =
      languageOfFile(path) === 'glsl' || (!languageOfFile(path) && this.languageId === 'glsl') ? 'glsl' : 'wgsl';
    const { defines, overrides } = optionsIn(settings, from, from);
    const options = { from, stage: fallback, defines, overrides, fileName: path, expectErrors: true } as const;
    const shader = await openText(tracedOf(file), { path, settings, options, files });
    this.shader = shader;
    try {
      this.diagnostics.push(...this.intoIncludes(shader.check(), shader));
    } catch (error) {
      if (fallback || (error as Error).message !== NEEDS_STAGE) throw error;
      // The command line would be given a flag.
      await this.checkShader(stageOfCode(file.text) ?? 'fragment');
    }
  }

  /** The library reports such an error at the `#include`. With the includes put in, it has its own place too. */
  private intoIncludes(found: FileDiagnostic[], shader: Shader): FileDiagnostic[] {
    const inner = new Set(
      found.flatMap(({ message }) => (IN_INCLUDE.test(message) ? message.replace(IN_INCLUDE, '') : [])),
    );
    if (inner.size === 0 || !shader.draft) return found;
    const placed = new LanguageService(shader.draft(), this.path).diagnostics();
    const shortened = (message: string) =>
      message.replace(IN_INCLUDE, (all, file) => all.replace(file, basename(file)));
    return [
      ...found.map((each) => ({ ...each, message: shortened(each.message) })),
      ...placed.filter(({ message, file }) => inner.has(message) && file?.name !== this.path),
    ];
  }

  units(): Promise<Unit[]> {
    this.opened ??= this.open().catch((error) => {
      // A diagnostic says so already.
      if (error instanceof ShaderError || error instanceof ProjectError) return [];
      throw error;
    });
    return this.opened;
  }

  private async open(): Promise<Unit[]> {
    const unitOf = (shader: Shader, origin: number): Unit[] =>
      shader.draft ? [{ shader, origin, service: new LanguageService(shader.draft(), this.path) }] : [];
    if (this.shader) return unitOf(this.shader, 0);
    if (!holdsLiterals(this.path) || this.settings.literals === false) return [];
    const units: Unit[] = [];
    // A literal that is joined to others means most as a part of the whole.
    const literals = (await literalsIn(this.file)).sort(
      (a, b) => +(a.joining === 'checked') - +(b.joining === 'checked'),
    );
    const guesses = literals.some(({ start }) => this.file.text[start] === '`') ? [] : guessLiterals(this.file.text);
    for (const literal of [...literals, ...guesses]) {
      const text = literal.text ?? this.withoutHoles(literal);
      if (!text) continue;
      const origin = text.placeAt(Math.max(0, text.text.search(/\S/))).offset;
      const [unit] = unitOf(await openLiteral(literal, text, this), origin);
      units.push(literal.text ? unit : { ...unit, shader: undefined, isGuessed: guesses.includes(literal) });
    }
    return units;
  }

  /** What a template's `${}`s leave of it, which is enough for a reader that gets past errors. */
  private withoutHoles({ fragments = [] }: Literal): Traced | undefined {
    const script = tracedOf(this.file);
    const parts = fragments.flatMap(([start, end]) => [
      sliced(script, start, end),
      standingFor(' ', script.placeAt(end)),
    ]);
    return parts.length > 0 ? joined([...parts, LAST_LINE]) : undefined;
  }
}
