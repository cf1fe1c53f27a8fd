// The rules about everything that an entry point uses, and about the options that stand for a pipeline.
import { Stage } from '../../../../assembly/shared/attributes';
import { Access, Kind, Space } from '../../../../assembly/shared/types';
import { STAGE_NAMES } from '../../../ir/enum-names';
import { didYouMean } from '../../../text/suggest';
import type { Code } from '../codes';
import { NONE, type Node, Syntax } from '../parse/tree';
import { accessOf, type Checker, type Declaration, type EntryPoint, spaceOf } from './checker';
import { findUse } from './order';
import { overrideKeys } from './variables';

export function checkPipelines(c: Checker): void {
  checkOverrideKeys(c);
  c.entryPoints.sort((a, b) => a.declaration.index - b.declaration.index);
  for (const entryPoint of c.entryPoints) checkUses(c, entryPoint);
  selectEntryPoint(c);
  const used = c.entryPoints.length > 0 ? c.entryPoints.map(({ reach }) => reach) : [c.declarations];
  for (const { pipelineErrors } of c.options.overrides ? used.flat() : []) {
    for (const { node, code, message } of pipelineErrors.splice(0)) c.error(node, code, message);
  }
}

function checkOverrideKeys(c: Checker): void {
  const owners = new Map<string, Node>();
  for (const declaration of c.declarations) {
    const { node } = declaration;
    if (c.tree.kinds[node] !== Syntax.Override) continue;
    for (const key of overrideKeys(c, declaration)) {
      const earlier = owners.get(key);
      if (earlier)
        c.error(node, 'invalid-attribute', `@id(${key}) is used twice`, {
          related: [c.related(earlier, 'first used here')],
        });
      owners.set(key, node);
    }
  }
  for (const key of Object.keys(c.options.overrides ?? {})) {
    if (!owners.has(key))
      c.error(NONE, 'invalid-override', `there is no override '${key}'`, { help: didYouMean(key, [...owners.keys()]) });
  }
}

function selectEntryPoint(c: Checker): void {
  const { entryPoint: name } = c.options;
  if (name === undefined) return;
  const all = c.entryPoints.splice(0);
  const names = all.map(({ declaration }) => c.tree.name(declaration.node));
  if (!names.includes(name)) {
    const help = names.length > 0 ? `the entry points are ${names.slice(0, 20).join(', ')}` : undefined;
    c.fail(NONE, 'unknown-entry-point', `there is no entry point '${name}'`, { help });
  }
  c.entryPoints.push(all[names.indexOf(name)]);
}

function checkUses(c: Checker, { declaration, reach }: EntryPoint): void {
  const stage = declaration.stage as Stage;
  const visit = ++c.visit;
  const bindings = new Map<string, Node>();
  /** For each in `reach`, the index there of the first that uses it. */
  const users = [0];
  c.current = declaration;
  reach.push(declaration);

  const refuse = (index: number, node: Node, code: Code, message: string, other?: Node) => {
    const related = other ? [c.related(other, 'the other one')] : [];
    for (let i = index; i > 0 && related.length < 20; i = users[i]) {
      related.push(c.related(findUse(c, reach[users[i]], reach[i]), `used by ${c.quote(reach[users[i]].node)}`));
    }
    c.error(node, code, message, { related });
  };

  for (let index = 0; index < reach.length; index++) {
    const { node, uses, barredBy } = reach[index];
    const isVariable = c.tree.kinds[node] === Syntax.Var;
    const barred = isVariable
      ? describeBarredVariable(c, node, stage)
      : barredBy[stage] && describeBarred(c, barredBy[stage]);
    if (barred)
      refuse(
        index,
        isVariable ? node : barredBy[stage],
        'wrong-stage',
        `a ${STAGE_NAMES[stage]} shader cannot use ${barred}`,
      );

    const slot = isVariable && slotOf(c, reach[index]);
    if (slot) {
      if (bindings.has(slot))
        refuse(
          index,
          node,
          'duplicate-binding',
          `${c.quote(declaration.node)} uses two variables ${slot}`,
          bindings.get(slot),
        );
      bindings.set(slot, node);
    }

    c.spend(uses.length + 1);
    for (const used of uses) {
      if (used.visit === visit) continue;
      used.visit = visit;
      reach.push(used);
      users.push(index);
    }
  }
}

const describeBarred = (c: Checker, node: Node): string => c.quote(c.tree.first[node] || node);

function describeBarredVariable(c: Checker, node: Node, stage: Stage): string | undefined {
  const space = spaceOf(c.views[node]);
  if (space === Space.Workgroup && stage !== Stage.Compute) return 'workgroup memory';
  if (stage !== Stage.Vertex) return undefined;
  if (space === Space.Storage && accessOf(c.views[node]) & Access.Write) return 'a writable storage buffer';
  const info = c.table.get(c.types[node]);
  return info.kind === Kind.Texture && info.access & Access.Write ? 'a writable storage texture' : undefined;
}

/** The place that only one of an entry point's variables may have. */
function slotOf(c: Checker, { node, attributes: { group, binding } }: Declaration): string | undefined {
  if (spaceOf(c.views[node]) === Space.Immediate) return "in the 'immediate' address space";
  return group === undefined ? undefined : `at @group(${group}) @binding(${binding})`;
}
