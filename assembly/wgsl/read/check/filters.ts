// The diagnostic filters in force (WGSL, "Diagnostic Filtering").

import { AttributeName, RULES, SEVERITIES } from '../../../../build/generated/wgsl-vocabulary';
import { NONE } from '../../../ir/nodes';
import { ReportKind } from '../../../shared/reading';
import { Flag } from '../../../shared/stream';
import { Syntax } from '../../../shared/wgsl-syntax';
import { abandon } from '../../../support/reporter';
import { complain, Message, reject, reportAt } from '../errors';
import { data, first, kinds, Node, next, third } from '../tree';
import { addWords, indexIn, WordList } from '../vocabulary';
import { Rule } from './facts';
import { remember, Topic } from './memo';
import { newVisit } from './module';
import { argumentsOf } from './operands';

const SEVERITY_BITS = 2;
const SEVERITY_MASK = (1 << SEVERITY_BITS) - 1;

/** By `Rule`, its index in `SEVERITIES`. Whoever applies a filter restores this afterwards. */
export let filters = 0;

export function restoreFilters(earlier: i32): void {
  filters = earlier;
}

export function filterFor(rule: Rule): Flag {
  return ((filters >> (rule * SEVERITY_BITS)) & SEVERITY_MASK) * Flag.FilterWarning;
}

/** The index of a word in a list. */
export function chooseWord(word: Node, list: WordList, what: Message, message: Message = Message.UnknownWord): i32 {
  const index = first[word] === NONE ? indexIn(list, data[word]) : -1;
  if (index >= 0) return index;
  complain(word, message, word, what);
  addWords(list);
  return abandon();
}

/** Puts the `@diagnostic` attributes of a list in force. */
export function applyFilters(head: Node): void {
  if (head === NONE) return;
  const group = newVisit();
  for (let node = head; node !== NONE; node = next[node])
    if (third[node] === AttributeName.Diagnostic) applyFilter(node, group);
}

/** No two filters of a group have one rule, except that a directive may repeat another. */
export function applyFilter(control: Node, group: i32): void {
  const severity = chooseWord(argumentsOf(control, 2, 2), SEVERITIES, Message.ASeverity);
  const word = next[first[control]];
  const suffix = first[word];
  const earlier = remember(severity + 1, Topic.Filter, group, data[word], data[suffix]);
  if (earlier !== 0 && (kinds[control] === Syntax.Attribute || earlier !== severity + 1))
    reject(control, Message.ConflictingFilters, word, i32(suffix !== NONE), suffix);
  if (suffix !== NONE) return;
  const rule = indexIn(RULES, data[word]);
  if (rule < 0) reportAt(ReportKind.Warning, word, Message.UnknownRule, word, 0, 0);
  else filters = (filters & ~(SEVERITY_MASK << (rule * SEVERITY_BITS))) | (severity << (rule * SEVERITY_BITS));
}
