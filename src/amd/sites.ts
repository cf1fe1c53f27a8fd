// Tells where each site is, and which calls reach it. assembly/amd/lower/sites.ts keeps them.
import { SiteField } from '../../assembly/amd/shared/sites';
import type { Unit } from '../driver/unit';
import { spanStart } from '../ir/node';
import type { Frame, Placed } from './analysis';
import type { Backend } from './backend';
import { type Places, placesOf } from './places';

/** Valid while the back end is at the same entry point. Site 0 is nowhere. */
export class Sites {
  readonly places: Places;
  private readonly names = new Map([[0, '']]);

  constructor(
    private readonly backend: Backend,
    unit: Unit,
  ) {
    this.places = placesOf(unit);
  }

  private offsetOf(site: number): number {
    return spanStart(this.backend.siteField(site, SiteField.Span));
  }

  private callerOf(site: number): number {
    return this.backend.siteField(site, SiteField.Caller);
  }

  /** Those of the site itself, without its callers'. */
  framesOf(site: number): Frame[] {
    if (site === 0) return [];
    return this.places.framesAt(this.offsetOf(site), this.spelling(this.backend.siteField(site, SiteField.Function)));
  }

  spelling(name: number): string {
    const text = this.names.get(name) ?? this.backend.spelling(name);
    this.names.set(name, text);
    return text;
  }

  /** Innermost first. */
  stackOf(site: number): Frame[] {
    const stack: Frame[] = [];
    for (let at = site; at !== 0; at = this.callerOf(at)) stack.push(...this.framesOf(at));
    return stack;
  }

  /** In the source that was given. */
  lineOf(site: number): number {
    const offset = this.offsetOf(site);
    return this.places.span(offset, offset).line;
  }

  placeOf(site: number): Placed {
    if (site === 0 || this.places.isBare) return { line: 0 };
    const [{ file, line }] = this.framesOf(site);
    return file === undefined ? { line: this.lineOf(site) } : { line: this.lineOf(site), origin: { file, line } };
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
