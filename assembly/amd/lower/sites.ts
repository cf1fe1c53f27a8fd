// In the back end, a node's span is the number of a site: a place in the source, as one chain of calls reaches it.
// Passes and phases hand that number on as they would a span, so they need not know.

import { nextMarker } from '../../ir/control-flow';
import { NONE, Node, nameOf, next, opOf, setSpan, spanOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { List } from '../../support/list';
import { SiteField } from '../shared/sites';

const sites = new List();

export function siteCount(): i32 {
  return sites.length / SiteField.Size;
}

function addSite(span: i32, functionName: i32, caller: i32): i32 {
  const site = siteCount();
  sites.push(span);
  sites.push(functionName);
  sites.push(caller);
  return site;
}

export function siteField(site: i32, field: SiteField): i32 {
  return sites[site * SiteField.Size + field];
}

export function numberSites(): void {
  sites.clear();
  addSite(0, 0, 0);
  for (let node = next(NONE), fn = NONE; node !== NONE; node = next(node)) {
    if (opOf(node) === Op.Function) fn = node;
    if (spanOf(node) !== 0) setSpan(node, addSite(spanOf(node), nameOf(fn), 0));
    if (fn !== NONE && node === nextMarker(fn)) fn = NONE;
  }
}

/** Notes that the call at the site `caller` has become the nodes from `first` up to, but not including, `stop`. */
export function noteInlined(first: Node, stop: Node, caller: i32): void {
  for (let node = first; node !== stop; node = next(node)) {
    const own = spanOf(node);
    setSpan(
      node,
      own === 0 ? caller : addSite(siteField(own, SiteField.Span), siteField(own, SiteField.Function), caller),
    );
  }
}

export function spanInSource(node: Node): i32 {
  return siteField(spanOf(node), SiteField.Span);
}
