// Makes structured control flow of GLSL's statements.
import { has, Op, Trait } from '../../../../assembly/shared/ops';
import { Type } from '../../../../assembly/shared/types';
import { NO_NODE, type NodeId } from '../../../ir/node';
import { type Case, Form, type If, type Loop, type Run, type Statement, type Switch } from '../program';
import type { Lowering } from './lowering';

/** How many tokens' worth of the following cases one that falls through may be given a copy of. */
const MOST_COPIED = 48;

/** Skips what cannot be reached. */
export function lowerStatements(l: Lowering, list: readonly Statement[]): void {
  for (let i = 0; i < list.length && l.builder.reachable; i++) {
    const statement = list[i];
    if (statement.form === Form.Run) l.run(statement);
    else if (statement.form === Form.If) lowerIf(l, statement);
    else if (statement.form === Form.Loop) lowerLoop(l, statement);
    else lowerSwitch(l, statement);
  }
}

function lowerIf(l: Lowering, { clauses }: If): void {
  const { builder } = l;
  let depth = 0;
  for (const { condition, body } of clauses) {
    if (depth > 0) builder.beginElse();
    if (condition) {
      builder.beginIf(l.run(condition));
      depth++;
    }
    lowerStatements(l, body);
  }
  while (depth-- > 0) builder.end();
}

function breakUnless({ builder }: Lowering, condition: NodeId): void {
  builder.beginIf(condition);
  builder.beginElse();
  builder.jump(Op.Break);
  builder.end();
}

function lowerLoop(l: Lowering, { condition, body, step, testsLast, hasContinue }: Loop): void {
  const { builder } = l;
  // Nothing jumps out of a continuing part, so a flag takes the test that follows a `continue` to the loop's top.
  const flag = testsLast && hasContinue ? l.local('again', builder.constant(Type.Bool, 1)) : NO_NODE;
  builder.beginLoop();
  if (flag) breakUnless(l, builder.unary(Op.Load, Type.Bool, flag));
  else if (condition && !testsLast) breakUnless(l, l.run(condition));
  lowerStatements(l, body);
  if (testsLast && !flag && builder.reachable) breakUnless(l, l.run(condition as Run));
  builder.beginContinuing();
  if (flag && builder.reachable) builder.binary(Op.Store, Type.Void, flag, l.run(condition as Run));
  if (step) l.run(step);
  builder.end();
}

/** May say no where the answer is yes. */
function endsInJump(l: Lowering, list: readonly Statement[]): boolean {
  const last = list.at(-1);
  if (last?.form === Form.Run) return has(l.tape.op(last.to - 1), Trait.Terminator);
  return (
    last?.form === Form.If && !last.clauses.at(-1)?.condition && last.clauses.every(({ body }) => endsInJump(l, body))
  );
}

function lowerSwitch(l: Lowering, { selector, cases, hoisted }: Switch): void {
  const { builder } = l;
  const value = l.run(selector);
  if (cases.length === 0) return;
  for (const { node, name, type } of hoisted) l.results[node] = l.local(name, l.at(node).zero(type));
  // Nothing may stand between a switch and its first case, so the constants come first.
  const labels = cases.map((clause) =>
    clause.labels.map((label) => builder.constant(builder.type(value), l.tape.values[label] as number)),
  );
  const fallsThrough = cases.map(({ body }, i) => i < cases.length - 1 && !endsInJump(l, body));
  let copied = 0;
  const isShort = cases.every(({ weight }, i) => {
    copied = fallsThrough[i - 1] ? copied + weight + 1 : 0;
    return copied <= MOST_COPIED;
  });

  l.at(selector.value).flags = 0;
  builder.beginSwitch(value);
  if (isShort) {
    cases.forEach(({ isDefault }, first) => {
      builder.beginCase(labels[first], isDefault);
      for (let i = first; i === first || fallsThrough[i - 1]; i++) lowerStatements(l, cases[i].body);
    });
    if (!cases.some(({ isDefault }) => isDefault)) builder.beginCase([], true);
  } else lowerAsTests(l, value, cases, labels);
  builder.end();
}

/** One case, which `break` leaves, holds each body under the test that it or an earlier one was chosen. */
function lowerAsTests(l: Lowering, selector: NodeId, cases: readonly Case[], labels: NodeId[][]): void {
  const { builder } = l;
  const orAnyOf = (known: NodeId, values: NodeId[]) =>
    values.reduce(
      (sofar, label) => builder.binary(Op.Or, Type.Bool, sofar, builder.binary(Op.Equal, Type.Bool, selector, label)),
      known,
    );
  builder.beginCase([], true);
  const no = builder.constant(Type.Bool, 0);
  let isChosen = no;
  cases.forEach(({ isDefault, body }, i) => {
    if (isDefault) {
      const isLater = orAnyOf(no, labels.slice(i + 1).flat());
      isChosen = builder.unary(Op.Not, Type.Bool, isLater);
    } else isChosen = orAnyOf(isChosen, labels[i]);
    builder.beginIf(isChosen);
    lowerStatements(l, body);
    builder.end();
  });
}
