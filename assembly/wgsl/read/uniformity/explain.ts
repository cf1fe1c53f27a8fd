// Reports a failure with the chain from what varies to the call that needs it not to.

import { NONE } from '../../../ir/nodes';
import { ReportKind } from '../../../shared/reading';
import { Flag } from '../../../shared/stream';
import { Syntax } from '../../../shared/wgsl-syntax';
import { List } from '../../../support/list';
import { ruleOf } from '../check/facts';
import { Message, relate, reportAt } from '../errors';
import { details, kinds, Node, ops } from '../tree';
import { origins, predecessors, Vertex } from './graph';
import { Demand } from './state';

/** A long chain keeps this many links at each end. */
const LINKS = 6;

const chain = new List();

function isKept(link: i32): bool {
  return link < LINKS || link >= chain.length - LINKS;
}

/** `source` is what the search from the demand's vertex has just found. */
export function reportFailure(failed: Demand, source: Vertex): void {
  const kind: ReportKind = details[failed.builtin] / Flag.FilterWarning;
  reportDemand(kind, Message.VaryingDerivative + ruleOf(ops[failed.builtin]), failed);

  chain.clear();
  for (let vertex = source; ; vertex = predecessors[vertex]) {
    if (origins[vertex] !== NONE) chain.push(origins[vertex]);
    if (vertex === failed.vertex) break;
  }
  for (let i = 0; i < chain.length; i++) if (isKept(i)) relate(abs(chain[i]), messageFor(chain[i], i === 0), chain[i]);

  chain.clear();
  for (let each = failed; each.cause !== null; each = changetype<Demand>(each.cause))
    chain.push(changetype<i32>(each.cause));
  for (let i = 0; i < chain.length; i++)
    if (isKept(i)) reportDemand(ReportKind.Related, Message.Because, changetype<Demand>(chain[i]));
}

function reportDemand(kind: ReportKind, message: Message, each: Demand): void {
  const need = each.argument === NONE ? Message.NeedsUniformFlow : Message.NeedsUniformValue;
  reportAt(kind, each.call, message, need, each.call, each.argument);
}

function messageFor(origin: Node, isSource: bool): Message {
  if (origin < 0) return Message.VaryingPath;
  const kind: Syntax = kinds[origin];
  if (isSource) return kind === Syntax.Call ? Message.VaryingResult : Message.VaryingValue;
  return kind === Syntax.Var || kind === Syntax.Let ? Message.VaryingVariable : Message.VaryingWrite;
}
