// Tells where each site is, and which calls reach it. assembly/amd/lower/sites.ts writes the words.
import { Question } from '../../assembly/amd/shared/phases';
import { SiteField } from '../../assembly/amd/shared/sites';
import type { Unit } from '../driver/unit';
import { spanStart } from '../ir/node';
import type { Frame, Placed } from './analysis';
import type { Backend } from './backend';
import { type Places, placesOf } from './places';

/** Valid while the back end is at the same entry point. Site 0 is nowhere. */
export class Sites {
  readonly places: Places;
  private readonly words: Int32Array;
  private readonly names = new Map<number, string>();

  constructor(
    private readonly backend: Backend,
    unit: Unit,
  ) {
    this.places = placesOf(unit);
    this.words = backend.ask(Question.Sites).slice();
  }

  private field(site: number, field: SiteField): number {
    return this.words[site * SiteField.Size + field];
  }

  private offsetOf(site: number): number {
    return spanStart(this.field(site, SiteField.Span));
  }

  callerOf(site: number): number {
    return this.field(site, SiteField.Caller);
  }

  /** Those of the site itself, without its callers'. */
  framesOf(site: number): Frame[] {
    if (site === 0) return [];
    const name = this.field(site, SiteField.Function);
    if (!this.names.has(name)) this.names.set(name, this.backend.spelling(name));
    return this.places.framesAt(this.offsetOf(site), this.names.get(name) as string);
  }

  /** Innermost first. */
  stackOf(site: number): Frame[] {
    const stack: Frame[] = [];
    for (let at = site; at !== 0; at = this.callerOf(at)) stack.push(...this.framesOf(at));
    return stack;
  }

  placeOf(site: number): Placed {
    if (site === 0) return { line: 0 };
    const offset = this.offsetOf(site);
    const [{ file, line }] = this.framesOf(site);
    return { line: this.places.span(offset, offset).line, ...(file !== undefined && { origin: { file, line } }) };
  }

  /** The function that holds a site, if that is not the entry point's own. */
  helperOf(site: number): string | undefined {
    const frames = this.framesOf(site);
    return frames.length > 1 || this.callerOf(site) !== 0 ? frames[0].function : undefined;
  }

  variableOf(site: number): string | undefined {
    return site === 0 ? undefined : this.places.variableAt?.(this.offsetOf(site));
  }
}
