// Reports a failure with the chain from what varies to the call that needs it not to.
import { Flag } from '../../../../assembly/shared/stream';
import type { Severity } from '../../../text/diagnostic';
import { RULE_NAMES, SEVERITY_NAMES } from '../check/attributes';
import { type Checker, Rule } from '../check/checker';
import type { Code } from '../codes';
import { NONE, type Node, Syntax } from '../parse/tree';
import type { Demand } from './analysis';

/** By `Rule`. */
const CODES: Code[] = ['derivative-uniformity', 'subgroup-uniformity', 'barrier-uniformity'];
const ADVICE = [
  'call it before the branch, or sample with textureSampleLevel or textureSampleGrad',
  'call it before the branch',
  'every invocation must reach it: move it out of the branch, or read the condition with workgroupUniformLoad',
];

/** A long chain keeps this many links at each end. */
const LINKS = 6;

const shorten = <T>(chain: T[]): T[] => chain.filter((_, i) => i < LINKS || i >= chain.length - LINKS);

/** `origins` starts at the source. A negated one is a condition. */
export function reportFailure(c: Checker, demand: Demand, origins: readonly Node[]): void {
  const { tree } = c;
  const callee = (call: Node) => c.quote(tree.first[call]);
  const [source, ...links] = shorten(origins.filter((origin) => origin !== NONE));
  const subject = tree.kinds[source] === Syntax.Call ? `what ${callee(source)} gives` : c.quote(source);
  const related = [c.related(source, `${subject} may differ between invocations`)];
  for (const link of links) {
    if (link < 0) related.push(c.related(-link, 'so invocations may take different paths here'));
    else
      related.push(
        c.related(
          link,
          tree.kinds[link] < Syntax.Var || tree.kinds[link] > Syntax.Let
            ? 'so what this writes may differ'
            : `so ${c.quote(link)} may differ`,
        ),
      );
  }

  const needs = ({ call, argument }: Demand) =>
    argument === NONE
      ? `${callee(call)} must be called in uniform control flow`
      : `${callee(call)} needs ${c.quote(argument)} to be uniform`;
  const causes: Demand[] = [];
  for (let { cause } = demand; cause; cause = cause.cause) causes.push(cause);
  for (const cause of shorten(causes)) related.push(c.related(cause.call, `because ${needs(cause)}`));

  const { rule, call, filter } = demand;
  const waiver =
    rule === Rule.Barrier ? '' : `; or accept undefined results with 'diagnostic(off, ${RULE_NAMES[rule]});'`;
  const severity = SEVERITY_NAMES[filter / Flag.FilterWarning] as Severity;
  c.reporter.report(severity, CODES[rule], tree.starts[call], tree.ends[call], needs(demand), {
    related,
    help: ADVICE[rule] + waiver,
  });
}
