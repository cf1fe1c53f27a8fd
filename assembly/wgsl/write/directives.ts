// The directives at the top of a module, which follow from what the rest of it uses.

import { flagsOf, is, Node } from '../../ir/nodes';
import { Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { wordAt } from '../../text/literals';
import { put, putName, putSpaced, startLine } from '../../text/output';

/** In the order of their names, which is that in which they are written. */
export const enum Extension {
  ClipDistances,
  DualSourceBlending,
  F16,
  PrimitiveIndex,
  SubgroupSizeControl,
  Subgroups,
  Count,
}

const EXTENSION_NAMES = 'clip_distances dual_source_blending f16 primitive_index subgroup_size_control subgroups';

/** A bit for each `Extension`. */
let extensions = 0;
/** The most lenient filter that any operation has, for each rule. */
let derivativeFilter: Flag = Flag.None;
let subgroupFilter: Flag = Flag.None;

export function resetDirectives(): void {
  extensions = 0;
  derivativeFilter = subgroupFilter = Flag.None;
}

export function needExtension(extension: Extension): void {
  extensions |= 1 << extension;
}

export function needDirectivesFor(call: Node): void {
  const filter = flagsOf(call) & Flag.Filter;
  if (is(call, Trait.Derivative)) derivativeFilter = max(derivativeFilter, filter);
  if (!is(call, Trait.Subgroup)) return;
  needExtension(Extension.Subgroups);
  subgroupFilter = max(subgroupFilter, filter);
}

export function putDirectives(): void {
  // One a line, since wgsl_reflect cannot parse a list.
  for (let extension = 0; extension < Extension.Count; extension++) {
    if (!(extensions & (1 << extension))) continue;
    startLine();
    put('enable ');
    putName(wordAt(EXTENSION_NAMES, extension));
    put(';');
  }
  putFilter(derivativeFilter, 'derivative_uniformity');
  putFilter(subgroupFilter, 'subgroup_uniformity');
}

function putFilter(filter: Flag, rule: string): void {
  if (filter === Flag.None) return;
  startLine();
  put('diagnostic(');
  put(filter === Flag.FilterOff ? 'off' : filter === Flag.FilterInfo ? 'info' : 'warning');
  putSpaced(', ');
  put(rule);
  put(');');
}
