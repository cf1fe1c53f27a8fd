// The binding to a build that holds a module: assembly/entries/module.ts.

import type { Builtin, Stage } from '../../assembly/shared/attributes';
import { type Fault, Report } from '../../assembly/shared/faults';
import { FindingField, FindingSort } from '../../assembly/shared/findings';
import type { Op, Trait } from '../../assembly/shared/ops';
import { DeclaredField } from '../../assembly/shared/reading';
import type { Given, Setting } from '../../assembly/shared/settings';
import type { Space } from '../../assembly/shared/types';
import { BaseCore, type Stream } from './base';
import type { CoreExports } from './engine';

/** See assembly/shared/findings.ts. */
export interface Finding {
  code: number;
  stage: number;
  span: number;
  values: number[];
}

/** The first node that breaks a rule of the IR. */
export interface Breach {
  fault: Fault;
  op: Op;
  name: string;
  functionName: string;
}

/** A declaration at module level. What it lacks is -1. */
export interface Declaration {
  name: string;
  span: number;
  stage: Stage;
  builtin: Builtin;
  space: Space;
}

/** What a module holds. */
export interface Holdings {
  holdsOp(op: Op): boolean;
  /** Any of these. */
  holdsTrait(traits: Trait): boolean;
  /** A global variable in this space. */
  holdsSpace(space: Space): boolean;
  /** A global texture or sampler. A library counts as holding some. */
  holdsHandles(): boolean;
  holdsAttachments(): boolean;
  /** An integer of 8 or 16 bits, or a number of 64. */
  holdsOtherWidths(): boolean;
}

/** Thrown when the core finds what the target cannot express. */
export class Refused {
  constructor(readonly finding: Finding) {}
}

export class Core<Exports extends CoreExports = CoreExports> extends BaseCore<Exports> implements Holdings {
  /** Adds a module, after any that is there. */
  load({ words, names }: Stream): void {
    const textLength = this.sendText(`${names.join('\0')}\0`);
    this.sendWords(words);
    this.wasm.load(textLength);
  }

  save(): Stream {
    return { words: this.wordsOf(this.wasm.save()).slice(), names: this.names() };
  }

  declared(op: Op): Declaration[] {
    const words = this.wordsOf(this.wasm.listDeclared(op));
    const declarations: Declaration[] = [];
    for (let at = 0; at < words.length; at += DeclaredField.Size) {
      declarations.push({
        name: this.spelling(words[at + DeclaredField.Name]),
        span: words[at + DeclaredField.Span],
        stage: words[at + DeclaredField.Stage],
        builtin: words[at + DeclaredField.Builtin],
        space: words[at + DeclaredField.Space],
      });
    }
    return declarations;
  }

  configure(setting: Setting, value: number | boolean | undefined): void {
    if (value) this.wasm.configure(setting, Number(value));
  }

  give(option: Given, name: string, value: number | undefined): void {
    if (value !== undefined) this.wasm.give(option, this.nameFrom(name), value);
  }

  holdsOp(op: Op): boolean {
    return this.wasm.holdsOp(op) !== 0;
  }

  holdsTrait(traits: Trait): boolean {
    return this.wasm.holdsTrait(traits) !== 0;
  }

  holdsSpace(space: Space): boolean {
    return this.wasm.holdsSpace(space) !== 0;
  }

  holdsHandles(): boolean {
    return this.wasm.holdsHandles() !== 0;
  }

  holdsAttachments(): boolean {
    return this.wasm.holdsAttachments() !== 0;
  }

  holdsOtherWidths(): boolean {
    return this.wasm.holdsOtherWidths() !== 0;
  }

  /** Returns whether the pass changed the module. */
  run(pass: number): boolean {
    return this.wasm.runPass(pass) !== 0;
  }

  /** Runs the legaliser that is exported under this name, and returns whether it changed the module. */
  legalize(name: string): boolean {
    const changed = this.call(name) !== 0;
    if (changed) this.forgetAnalyses();
    return changed;
  }

  /** Follows any change to the module but a pass's. */
  forgetAnalyses(): void {
    this.wasm.forgetAnalyses();
  }

  /** Throws `Refused` if the export refuses the shader. */
  override call(name: string, ...args: number[]): number {
    try {
      return super.call(name, ...args);
    } catch (error) {
      const [refusal] = this.findings(FindingSort.Refusal);
      throw refusal ? new Refused(refusal) : error;
    }
  }

  findings(sort: FindingSort): Finding[] {
    const words = this.wordsOf(this.wasm.found());
    const found: Finding[] = [];
    for (let at = 0; at < words.length; at += FindingField.Size) {
      if (words[at + FindingField.Sort] !== sort) continue;
      found.push({
        code: words[at + FindingField.Code],
        stage: words[at + FindingField.Stage],
        span: words[at + FindingField.Span],
        values: Array.from(words.subarray(at + FindingField.Arguments, at + FindingField.Size)),
      });
    }
    return found;
  }

  verify(): Breach | undefined {
    const report = this.wordsOf(this.wasm.verify());
    if (!report[Report.Fault]) return undefined;
    const [name, functionName] = [report[Report.Name], report[Report.FunctionName]].map((id) => this.spelling(id));
    return { fault: report[Report.Fault], op: report[Report.Op], name, functionName };
  }
}
