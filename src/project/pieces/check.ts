// Checks a GLSL piece as its host would complete it. What the host defines is not known, so the piece is checked with
// the macros that it turns out to need, and then once more for each arm that those leave out.

import { type CheckOptions, check, type Diagnostic } from '../../entries';
import { directiveOf } from '../../glsl/lines';
import type { FileDiagnostic } from '../../text/frame';
import type { StageName } from '../../text/source-options';
import { didYouMean } from '../../text/suggest';
import { diagnosticAt, isError, located, nameIn, placeKeyOf, usersPlace } from '../diagnostics';
import { hasEntryPoint, withoutComments, wordsIn } from '../kinds';
import { trust } from '../packages';
import { joined, linesIn, type Place, standingFor, type Traced } from '../traced';
import { linesOfPiece, type Piece, type TracedLine, textOfLines, withPrelude } from './assemble';
import { type Arm, Conditionals, looksLikeMacro, type Macros } from './conditionals';

/** A piece with one of its host's preludes. */
export interface Completion {
  stage: StageName;
  lines: TracedLine[];
  whole: Traced;
  /** Those that it was checked with. */
  macros: Macros;
  /** The macros among them whose values were made up. */
  guessed: string[];
  /** An `#include` that only the host can follow was passed over. */
  lacksChunk: boolean;
  diagnostics: FileDiagnostic[];
}

const ANY_TYPE = 'float';
/** What a macro of the host's is tried as. */
const STAND_INS = ['16', '1.0', 'true', 'vec2(1.0)', 'vec3(1.0)', 'vec4(1.0)', ANY_TYPE];
/** The errors that a wrong stand-in can cause in its statement. */
const OF_VALUES =
  /^(type-mismatch|no-overload|unknown-member|not-(constant|assignable)|argument-count|wrong-kind|syntax|invalid-(index|type|loop|switch))$/;
const MAX_ROUNDS = 32;
const MAX_ARMS = 32;

/** An arm tells that it has been reached by including this, followed by its index. */
const PROBE = '\0';

interface Run {
  macros: Macros;
  found: Diagnostic[];
  errors: Diagnostic[];
}

const isLack = ({ code, message }: Diagnostic): boolean =>
  code === 'unknown-name' || /^'\w+' is not defined/.test(message);

/** A syntax error hides all that follows it, so a run that has one is the worse, however few its errors. */
function isBetter(run: Run, other: Run): boolean {
  const [stops, otherStops] = [run, other].map(({ errors }) => errors.some(({ code }) => code === 'syntax'));
  return stops === otherStops ? run.errors.length < other.errors.length : otherStops;
}

class Trial {
  readonly lines: TracedLine[];
  private readonly conditionals: Conditionals;
  /** With a probe at the start of each arm of the piece's own file. */
  private readonly probed: Traced;
  private readonly code: string;
  private readonly unreached = new Set<Arm>();
  private readonly guessed = new Map<string, Diagnostic>();
  private readonly lackedChunks = new Set<string>();
  private run: Run;

  constructor(
    private readonly piece: Piece,
    prelude: string,
    private readonly options: CheckOptions & { stage: StageName },
  ) {
    this.lines = linesOfPiece(piece, withPrelude(piece.text, prelude), true);
    this.conditionals = new Conditionals(this.lines);
    const parts: Traced[] = this.lines.map((line, index) => {
      const arm = this.conditionals.armAt[index];
      if (arm?.start !== index || line.placeAt(0).includedAt || /^#\s*if\s+0$/.test(line.code)) return line;
      // What the settings or the language decide is not for the host to change.
      if (Object.keys(arm.macros).every((name) => !this.isOpen(name))) return line;
      if (this.lines.slice(index + 1, arm.end).every(({ code }) => !code || code[0] === '#')) return line;
      this.unreached.add(arm);
      return joined([line, standingFor(`#include "${PROBE}${index}"\n`, line.placeAt(0))]);
    });
    this.probed = this.rewritten(parts);
    this.code = withoutComments(this.probed.text);
    this.run = this.settle(this.check({ ...this.countsOfHost(), ...piece.likelyMacros }));
  }

  get isSound(): boolean {
    return this.errorsOf(this.run).length === 0;
  }

  get isFlawless(): boolean {
    return this.run.errors.length === 0;
  }

  /** Whether it has only some of the other's errors, so that the rest came of the other's prelude. */
  improvesOn(other: Trial): boolean {
    const [own, others] = [this, other].map(({ run, probed }) =>
      run.errors.map((error) => `${placeKeyOf(located(error, probed))}:${error.message}`),
    );
    return own.length < others.length && own.every((key) => others.includes(key));
  }

  private isOpen(macro: string): boolean {
    return this.conditionals.isOpen(macro) && this.options.defines?.[macro] === undefined;
  }

  private rewritten(parts: Traced[]): Traced {
    const { text, placeAt } = textOfLines(this.piece, parts);
    return { text: this.piece.host.rewrite?.(text) ?? text, placeAt };
  }

  /** A macro that a condition computes with has to be defined. It is 0, unless the piece's code needs a count. */
  private countsOfHost(): Macros {
    const { named, tested, defined } = this.conditionals;
    const own = this.lines.filter((line) => line.code[0] !== '#' && !line.placeAt(0).file.isHosts);
    const used = new Set(own.flatMap(({ code }) => wordsIn(code)));
    const counts = [...named].filter((name) => !tested.has(name) && !defined.has(name));
    return Object.fromEntries(counts.map((name) => [name, +used.has(name)]));
  }

  private check(wanted: Macros): Run {
    const { path, host, includes } = this.piece;
    const open = Object.entries(wanted).filter(([name]) => this.isOpen(name));
    const macros = { ...Object.fromEntries(open), ...this.options.defines };
    const include = (name: string) => {
      if (name.startsWith(PROBE)) this.unreached.delete(this.conditionals.armAt[Number(name.slice(1))] as Arm);
      else if (host.hasOtherChunks && this.code.includes(`<${name}>`) && !this.likelyChunk(name))
        this.lackedChunks.add(name);
      else if (this.hasFile(includes.find(name, path))) throw new Error('it includes itself');
      else return undefined;
      return '';
    };
    const needsMain = hasEntryPoint(this.code, 'glsl');
    const found = check(this.probed.text, { ...this.options, defines: macros, include }).filter(
      (each) => each.code !== 'fixed-constant' && (needsMain || each.code !== 'missing-function'),
    );
    return { macros, found, errors: found.filter(isError) };
  }

  private hasFile(name: string | undefined): boolean {
    return this.lines.some((line) => line.placeAt(0).file.name === name);
  }

  private likelyChunk(name: string): string | undefined {
    return didYouMean(name, Object.keys(this.piece.host.chunks ?? {}));
  }

  /** Adds macros for as long as they make a name known. */
  private settle(first: Run, guessed = this.guessed): Run {
    const tried = new Set<string>();
    let run = first;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const lack = run.errors.find((error) => isLack(error) && !tried.has(nameIn(error)));
      if (!lack) break;
      const name = nameIn(lack);
      tried.add(name);
      const bestOf = (choices: Macros[]) => {
        let best: Run | undefined;
        for (const choice of choices) {
          const other = this.check({ ...run.macros, ...choice });
          const isKnown = !other.errors.some((error) => isLack(error) && error.span.start === lack.span.start);
          if (isKnown && (!best || isBetter(other, best))) best = other;
          if (best?.errors.length === 0) break;
        }
        return best;
      };
      const declared = bestOf(this.armsDeclaring(name).map(({ macros }) => macros));
      const mayGuess = !declared && (looksLikeMacro(name) || this.conditionals.named.has(name));
      const better = mayGuess ? bestOf(STAND_INS.map((value) => ({ [name]: value }))) : declared;
      if (mayGuess && better) guessed.set(name, lack);
      run = better ?? run;
    }
    return run;
  }

  private armsDeclaring(name: string): Arm[] {
    if (!/^\w+$/.test(name)) return [];
    const declaration = new RegExp(
      `^(?:#\\s*define|(?:(?!return\\b|else\\b)\\w+\\s+)*\\w+)\\s+(?:\\w+\\s*,\\s*)*${name}\\b`,
    );
    const arms = this.lines.flatMap(({ code }, index) =>
      declaration.test(code) ? (this.conditionals.armAt[index] ?? []) : [],
    );
    return [...new Set(arms)].slice(0, STAND_INS.length);
  }

  /** Those that cannot come of a macro's made-up value, or of a chunk that is missing. */
  private errorsOf({ errors, macros }: Run): Diagnostic[] {
    const doubtful = Object.keys(macros).filter(
      (name) => macros[name] !== null && this.isOpen(name) && macros[name] !== this.piece.likelyMacros?.[name],
    );
    // A made-up type shows wherever its variables go.
    const guessesType = doubtful.some((name) => macros[name] === ANY_TYPE);
    return errors.filter(({ code, span }) => {
      if (this.lackedChunks.size > 0 && code !== 'invalid-include') return false;
      if (this.guessed.size > 0 && code === 'invalid-index') return false;
      if (!OF_VALUES.test(code)) return true;
      if (guessesType && code !== 'syntax') return false;
      const end = span.end + this.code.slice(span.end).search(/[;{]|$/);
      return !wordsIn(this.code.slice(this.startOfStatement(span.start), end)).some((word) => doubtful.includes(word));
    });
  }

  private startOfStatement(offset: number): number {
    const before = this.code.slice(0, offset);
    const directive = before.lastIndexOf('#');
    const afterDirective = directive < 0 ? 0 : this.code.indexOf('\n', directive);
    return Math.max(afterDirective, ...[';', '{', '}'].map((mark) => before.lastIndexOf(mark)), 0);
  }

  /** An arm's errors are warnings, since the host may never set its macros in just this way. */
  private checkArms(): FileDiagnostic[] {
    const warnings = new Map<number, FileDiagnostic>();
    for (const arm of [...this.unreached].slice(0, MAX_ARMS)) {
      if (!this.unreached.has(arm)) continue;
      const run = this.settle(this.check({ ...this.run.macros, ...arm.macros }), new Map());
      const [first, last] = [arm.start, Math.min(arm.end, this.lines.length - 1)].map((i) => this.lines[i].placeAt(0));
      for (const error of this.errorsOf(run)) {
        const { file, offset } = this.probed.placeAt(error.span.start);
        if (error.code === 'error-directive' || file !== first.file || offset < first.offset || offset > last.offset)
          continue;
        const message = `under ${this.lines[arm.start].code}: ${error.message}`;
        warnings.set(offset, located({ ...error, severity: 'warning', message }, this.probed));
      }
    }
    return [...warnings.values()];
  }

  /** One note for all that has not been checked. */
  private noteUnchecked(): FileDiagnostic[] {
    const parts: [Place, string][] = [];
    const list = (items: Iterable<unknown>) => [...items].join(', ');
    const chunk = this.lines.find((line) => this.lackedChunks.has(directiveOf(line)[1].slice(1, -1)));
    const [guess] = this.guessed.values();
    const arms = [...this.unreached].map(({ start }) => this.lines[start].placeAt(0));
    if (chunk) {
      const reason = this.piece.host.chunks
        ? 'three.js has no chunk'
        : `three.js is ${trust.runsCode ? 'not installed' : 'loaded only in a trusted workspace'}, and so gives no chunk`;
      parts.push([
        chunk.placeAt(0),
        `all of this piece, since ${reason} ${list([...this.lackedChunks].map((name) => `<${name}>`))}`,
      ]);
    } else {
      if (guess)
        parts.push([
          this.probed.placeAt(guess.span.start),
          `what depends on ${list(this.guessed.keys())}, which the host has to define`,
        ]);
      const lines = arms.map(({ file, offset }) => linesIn(file).span(offset, offset).line);
      if (arms.length > 0)
        parts.push([arms[0], `the conditional code from ${arms.length > 1 ? 'lines' : 'line'} ${list(lines)}`]);
    }
    if (parts.length === 0) return [];
    const [[place]] = parts;
    const note = diagnosticAt(
      usersPlace(place),
      'info',
      'unchecked',
      `left unchecked: ${parts.map(([, text]) => text).join('; and ')}`,
    );
    return [guess?.help && !chunk ? { ...note, help: guess.help } : note];
  }

  finish(): Completion {
    const errors = this.errorsOf(this.run);
    const kept = this.run.found.filter((each) =>
      isError(each) ? errors.includes(each) : !this.probed.placeAt(each.span.start).file.isHosts,
    );
    const helped = (each: Diagnostic) => {
      const help = each.code === 'invalid-include' && this.likelyChunk(nameIn(each));
      return help ? { ...each, help } : each;
    };
    const diagnostics = kept.map((each) => located(helped(each), this.probed));
    if (errors.length === 0)
      diagnostics.push(...(this.lackedChunks.size > 0 ? [] : this.checkArms()), ...this.noteUnchecked());
    const { lines, options, run, guessed, lackedChunks } = this;
    return {
      stage: options.stage,
      lines,
      whole: this.rewritten(lines),
      macros: run.macros,
      guessed: [...guessed.keys()],
      lacksChunk: lackedChunks.size > 0,
      diagnostics,
    };
  }
}

/** The first stage and prelude with which the piece has no errors, or else the likeliest. */
export function completePiece(piece: Piece, stages: readonly StageName[], options: CheckOptions): Completion {
  const code = withoutComments(piece.text.text);
  let likeliest: Trial | undefined;
  for (const stage of stages) {
    for (const prelude of piece.host.preludes(code, stage)) {
      const trial = new Trial(piece, prelude, { ...options, stage });
      if (likeliest ? trial.isFlawless : trial.isSound) return trial.finish();
      if (!likeliest || trial.improvesOn(likeliest)) likeliest = trial;
    }
  }
  return (likeliest as Trial).finish();
}
