// The binding of the wasm build that has the AMD back end.
import spelledBackend from 'amd.wasm';
import { ProgramFault } from '../../assembly/amd/shared/faults';
import type { Gpu } from '../../assembly/amd/shared/machine';
import type { Sinking } from '../../assembly/amd/shared/passes';
import { type Phase, Question } from '../../assembly/amd/shared/phases';
import { Refusal } from '../../assembly/amd/shared/refusals';
import type { SiteField } from '../../assembly/amd/shared/sites';
import { Core } from '../core/binding';
import { type CoreExports, Engine } from '../core/engine';
import { diagnosticOf, type Unit } from '../driver/unit';
import { ShaderError } from '../text/diagnostic';
import type { Demand } from './analysis';
import { decodeCode, type FinalCode } from './code';
import { prefixFor } from './places';
import { decodeProgram, type MachineProgram } from './program';
import { wordingOf } from './refusals';

interface Exports extends CoreExports {
  aim(gpu: Gpu, waveSize: number, entry: number, sinking: Sinking): void;
  limitRegisters(vgprs: number, sgprs: number): void;
  refusalReason(): Refusal;
  refusedSpan(): number;
  refusalDetail(): number;
  runPhase(phase: Phase): void;
  verifyPhase(phase: Phase): number;
  ask(question: Question): number;
  siteField(site: number, field: SiteField): number;
}

export interface Target {
  gpu: Gpu;
  /** 0 leaves it to the driver. */
  waveSize: number;
  sinking: Sinking;
  registerLimit?: Demand;
}

const ENGINE = /* @__PURE__ */ new Engine<Exports>(() => spelledBackend);

/** A module inside the back end, which works on one entry point of it. */
export class Backend extends Core<Exports> {
  /** What a refusal points into. */
  unit!: Unit;

  constructor() {
    super(ENGINE);
  }

  /** Follows `load`. `entry` counts the module's entry points from 0. */
  aim(entry: number, { gpu, waveSize, sinking, registerLimit }: Target): void {
    this.wasm.aim(gpu, waveSize, entry, sinking);
    if (registerLimit) this.wasm.limitRegisters(registerLimit.vgprs, registerLimit.sgprs);
  }

  override run(pass: number): boolean {
    const progress = super.run(pass);
    this.throwIfRefused();
    return progress;
  }

  private throwIfRefused(): void {
    const refusal = this.wasm.refusalReason();
    if (refusal === Refusal.None) return;
    const reason = { span: this.wasm.refusedSpan(), ...wordingOf(refusal, this.wasm.refusalDetail()) };
    reason.message = prefixFor(reason.span, this.unit) + reason.message;
    throw new ShaderError([diagnosticOf(reason, 'error', this.unit)]);
  }

  runPhase(phase: Phase): void {
    this.wasm.runPhase(phase);
    this.throwIfRefused();
  }

  /** Throws if the program breaks a rule that holds after the phase. */
  verifyPhase(phase: Phase): void {
    const fault = this.wasm.verifyPhase(phase);
    if (fault !== ProgramFault.None)
      throw new Error(`block ${fault >>> 8} breaks the rule ${ProgramFault[fault & 0xff]}`);
  }

  /** Valid until the next call. */
  ask(question: Question): Int32Array {
    return this.wordsOf(this.wasm.ask(question));
  }

  siteField(site: number, field: SiteField): number {
    return this.wasm.siteField(site, field);
  }

  /** Valid until the next question. */
  code(): FinalCode {
    return decodeCode(this.ask(Question.Code));
  }

  program(): MachineProgram {
    return decodeProgram(this.ask(Question.Program));
  }
}
