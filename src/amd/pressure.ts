// Tells register demand in the source's files, lines and names. assembly/amd/pressure.ts writes the words.

import { Question } from '../../assembly/amd/shared/phases';
import type { Demand, FilePressure, LiveValue, Pressure } from './analysis';
import type { Backend } from './backend';
import { wordReader } from './program';
import type { Sites } from './sites';

type Demands<Key> = Map<Key, Demand>;

/** Keeps the greatest demand for each key. Returns whether it grew. */
function raise<Key>(demands: Demands<Key>, key: Key, { vgprs, sgprs }: Demand): boolean {
  const known = demands.get(key);
  if (known && known.vgprs >= vgprs && known.sgprs >= sgprs) return false;
  demands.set(key, { vgprs: Math.max(vgprs, known?.vgprs ?? 0), sgprs: Math.max(sgprs, known?.sgprs ?? 0) });
  return true;
}

const inOrder = (lines: Demands<number>): Pressure['lines'] =>
  Array.from(lines, ([line, demand]) => ({ line, ...demand }))
    .filter(({ line }) => line > 0)
    .sort((a, b) => a.line - b.line);

export function pressureIn(backend: Backend, sites: Sites): Pressure {
  const { word, list } = wordReader(backend.ask(Question.Pressure));
  const sited = () => ({ site: word(), vgprs: word(), sgprs: word() });
  const bySite: Demands<number> = new Map();
  for (let count = word(); count > 0; count--) {
    const here = sited();
    raise(bySite, here.site, here);
  }
  const { site, ...peak } = sited();
  raise(bySite, site, peak);
  const parts = list(() => ({ name: word(), ...sited() }));
  const lines: Demands<number> = new Map();
  for (const [each, demand] of bySite) raise(lines, sites.placeOf(each).line, demand);
  const stack = sites.stackOf(site);
  const values = valuesOf(
    parts.map((part) => ({ ...part, name: backend.spelling(part.name) })),
    sites,
  );
  return {
    lines: inOrder(lines),
    files: filesOf(bySite, sites, stack.at(-1)?.file),
    peak: { ...sites.placeOf(site), ...peak, values, stack },
  };
}

function filesOf(bySite: Demands<number>, sites: Sites, first: string | undefined): FilePressure[] {
  const withCalls: Demands<number> = new Map();
  for (const [site, demand] of bySite)
    for (let at = site; at !== 0 && raise(withCalls, at, demand); ) at = sites.callerOf(at);
  const files = new Map<string | undefined, Demands<number>>([[first, new Map()]]);
  for (const [site, demand] of withCalls) {
    for (const { file, line } of sites.framesOf(site)) {
      const lines = files.get(file) ?? new Map();
      raise(lines, line, demand);
      files.set(file, lines);
    }
  }
  return Array.from(files, ([file, lines]) => {
    const text = file && sites.places.textOf?.(file);
    return { ...(file !== undefined && { file }), ...(text && { text }), lines: inOrder(lines) };
  }).filter(({ lines }) => lines.length > 0);
}

/** Joins the parts that have one name and one line. */
function valuesOf(parts: (Demand & { name: string; site: number })[], sites: Sites): LiveValue[] {
  const values = new Map<string, LiveValue>();
  for (const { name, site, vgprs, sgprs } of parts) {
    const helper = sites.helperOf(site);
    const value = {
      name: name || (sites.variableOf(site) ?? ''),
      ...(helper && { function: helper }),
      ...sites.placeOf(site),
    };
    const key = JSON.stringify(value);
    const known = values.get(key);
    values.set(key, { ...value, vgprs: vgprs + (known?.vgprs ?? 0), sgprs: sgprs + (known?.sgprs ?? 0) });
  }
  return [...values.values()].sort((a, b) => b.vgprs - a.vgprs || b.sgprs - a.sgprs || a.line - b.line);
}
