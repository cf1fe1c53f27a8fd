// The rules about everything that an entry point uses, and about the options that stand for a pipeline.
import { Stage } from '../../../../assembly/shared/attributes';
import { Access, Kind, Space } from '../../../../assembly/shared/types';
import { STAGE_NAMES } from '../../../ir/enum-names';
import { didYouMean } from '../../../text/suggest';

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
  c.current = declaration;
  const users = findReach(c, declaration, reach);
  const slots = new Map<string, Node>();

  /** The uses that lead from the entry point to `reach[index]`, the last first. */
  const trail = (index: number) => {
    const related = [];
    for (let i = index; i > 0 && related.length < 20; i = users[i]) {
      const user = reach[users[i]];
      related.push(c.related(findUse(c, user, reach[i]), `used by ${c.quote(user.node)}`));
    }
    return related;
  };

  reach.forEach(({ node, barredBy }, index) => {
    const refuse = (place: Node, what: string) =>
      c.error(place, 'wrong-stage', `a ${STAGE_NAMES[stage]} shader cannot use ${what}`, { related: trail(index) });
    // A call is known by its callee.
    if (barredBy[stage] !== NONE) refuse(barredBy[stage], c.quote(c.tree.first[barredBy[stage]] || barredBy[stage]));
    if (c.tree.kinds[node] !== Syntax.Var) return;
    const barred = describeBarredVariable(c, node, stage);
    if (barred) refuse(node, barred);

    const slot = slotOf(c, reach[index]);
    const rival = slot && slots.get(slot);
    if (rival) {
      const related = [c.related(rival, 'the other one'), ...trail(index)];
      c.error(node, 'duplicate-binding', `${c.quote(declaration.node)} uses two variables ${slot}`, { related });
    } else if (slot) slots.set(slot, node);
  });
}

/** Fills `reach`, breadth first. Returns for each in it the index of the first that uses it. */
function findReach(c: Checker, root: Declaration, reach: Declaration[]): number[] {
  const visit = ++c.visit;
  const users = [0];
  reach.push(root);
  for (let index = 0; index < reach.length; index++) {
    const { uses } = reach[index];
    c.spend(uses.length + 1);
    for (const used of uses) {
      if (used.visit === visit) continue;
      used.visit = visit;
      reach.push(used);
      users.push(index);
    }
  }
  return users;
}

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
