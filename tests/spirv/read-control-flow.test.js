import { describe, expect, it } from 'vitest';
import { MAX_CONSTRUCT_DEPTH } from '../../assembly/shared/limits';
import { has, Op, Trait } from '../../assembly/shared/ops';
import { check, compile } from '../../src/entries';
import { OP_NAMES } from '../../src/ir/enum-names';
import { kernel } from '../support/assemble.js';
import { apply } from '../support/interpret.js';
import { readSpirv } from '../support/read.js';

/** Runs a kernel as the reader gives it, which is without phis, and returns the word that it leaves. */
function run(module, word) {
  const buffer = { value: word };
  const values = [];
  const open = [];
  const leave = (...openers) => {
    while (!openers.includes(module.op(open.at(-1)))) open.pop();
    return open.at(-1);
  };
  const read = (node) => (module.op(node) === Op.Const ? module.scalarValue(node) : values[node]);
  for (let node = module.nodesOf(Op.Function)[0] + 1; module.op(node) !== Op.Return; node++) {
    const op = module.op(node);
    const [a, b] = module.operands(node).map(read);
    if (has(op, Trait.Opens)) open.push(node);
    if (op === Op.If && !a) node = module.nextMarker(node);
    else if (op === Op.Switch) {
      const arms = [];
      for (let arm = module.nextMarker(node); module.op(arm) !== Op.End; arm = module.nextMarker(arm)) arms.push(arm);
      node =
        arms.find((arm) => module.operands(arm).map(read).includes(a)) ??
        arms.find((arm) => module.op(arm) === Op.Default);
    } else if (op === Op.Exit || op === Op.Break) {
      node = module.endOf(op === Op.Exit ? leave(Op.If) : leave(Op.Loop, Op.Switch));
      open.pop();
    } else if (op === Op.Continue) node = module.nextMarker(leave(Op.Loop));
    else if (op === Op.Repeat) node = leave(Op.Loop);
    else if (op === Op.Local) values[node] = { value: a };
    else if (op === Op.Member) values[node] = buffer;
    else if (op === Op.Load) values[node] = a.value;
    else if (op === Op.Store) a.value = b;
    else if (has(op, Trait.Pure))
      values[node] = apply(OP_NAMES[op], module.type(node), module.operands(node).map(read));
  }
  return buffer.value;
}

/** Each with its results for 0, 1, 2, 3 and 4. */
const CASES = {
  'phis that swap': [
    `Branch %head
     %head = Label; %a = Phi %uint %1 %entry %b %next; %b = Phi %uint %2 %entry %a %next
     %i = Phi %uint %0 %entry %j %next; %more = ULessThan %bool %i %x
     LoopMerge %end %next 0; BranchConditional %more %next %end
     %next = Label; %j = IAdd %uint %i %1; Branch %head
     %end = Label; Store %out %a; Return`,
    [1, 2, 1, 2, 1],
  ],
  'a loop of one block': [
    `Branch %head
     %head = Label; %i = Phi %uint %0 %entry %j %head; %j = IAdd %uint %i %2; %more = ULessThan %bool %j %x
     LoopMerge %end %head 0; BranchConditional %more %head %end
     %end = Label; Store %out %i; Return`,
    [0, 0, 0, 2, 2],
  ],
  'a conditional back edge, after a continue': [
    `Branch %head
     %head = Label; %i = Phi %uint %0 %entry %j %next; %sum = Phi %uint %0 %entry %new %next
     %skips = IEqual %bool %i %1; LoopMerge %end %next 0; BranchConditional %skips %next %body
     %body = Label; %added = IAdd %uint %sum %10; Branch %next
     %next = Label; %new = Phi %uint %sum %head %added %body; %j = IAdd %uint %i %1
     %more = ULessThan %bool %j %x; BranchConditional %more %head %end
     %end = Label; %result = IAdd %uint %new %i; Store %out %result; Return`,
    [10, 10, 11, 22, 33],
  ],
  'a loop that is left from inside a switch': [
    `Branch %head
     %head = Label; %i = Phi %uint %x %entry %j %next; LoopMerge %end %next 0; Branch %body
     %body = Label; SelectionMerge %after 0; Switch %i %after 3 %end 1 %next 5 %end
     %after = Label; %old = Load %uint %out; %new = IAdd %uint %old %10; Store %out %new; Branch %next
     %next = Label; %j = IAdd %uint %i %1; Branch %head
     %end = Label; Return`,
    [20, 11, 12, 3, 14],
  ],
  'cases that fall through, with the default among them': [
    `SelectionMerge %end 0; Switch %x %other 1 %one 2 %two 3 %three
     %one = Label; Branch %other
     %other = Label; %a = Phi %uint %0 %entry %1 %one; %b = IAdd %uint %a %10; Branch %two
     %two = Label; %c = Phi %uint %0 %entry %b %other; %d = IAdd %uint %c %2; Branch %end
     %three = Label; Branch %end
     %end = Label; %result = Phi %uint %d %two %5 %three; Store %out %result; Return`,
    [12, 13, 2, 5, 12],
  ],
  'a branch from a nested selection to an outer merge': [
    `%isSmall = ULessThan %bool %x %3; SelectionMerge %end 0; BranchConditional %isSmall %outer %end
     %outer = Label; %isOne = IEqual %bool %x %1; SelectionMerge %rest 0; BranchConditional %isOne %inner %rest
     %inner = Label; Branch %end
     %rest = Label; Branch %end
     %end = Label; %result = Phi %uint %0 %entry %5 %inner %10 %rest; Store %out %result; Return`,
    [10, 5, 10, 0, 0],
  ],
  'a value from the one arm that goes on': [
    `%isSmall = ULessThan %bool %x %2; SelectionMerge %end 0; BranchConditional %isSmall %stop %go
     %stop = Label; Return
     %go = Label; %double = IMul %uint %x %2; Branch %end
     %end = Label; Store %out %double; Return`,
    [0, 1, 4, 6, 8],
  ],
  'a remainder with the sign of the divisor': [
    '%less = ISub %int %x %4; %result = SMod %uint %less %3; Store %out %result; Return',
    [2, 0, 1, 2, 0],
  ],
};

describe.each(Object.entries(CASES))('%s', (_, [body, results]) => {
  it('gives the right results', () => {
    const { module } = readSpirv(kernel(body), { to: 'wgsl' });
    expect(results.map((_, x) => run(module, x))).toEqual(results);
  });

  it.each(['none', 'speed'])('is sound IR and valid WGSL at %s', (optimize) => {
    expect(check(compile(kernel(body), { from: 'spirv', to: 'wgsl', optimize, verify: true }).code)).toEqual([]);
  });
});

it.each([
  ['not structured', 'Branch %a; %a = Label; Branch %b; %b = Label; Branch %a'],
  ['no block of its function', 'Branch %x'],
  ['has no merge block', 'Switch %x %end; %end = Label; Return'],
  [
    'in a circle',
    'SelectionMerge %end 0; Switch %x %a 1 %b; %a = Label; Branch %b; %b = Label; Branch %a; %end = Label; Return',
  ],
  ['calls itself', '%nothing = FunctionCall %void %main; Return'],
])('refuses control flow: %s', (message, body) => {
  expect(check(kernel(body), { from: 'spirv' })).toMatchObject([
    { code: 'malformed', message: expect.stringContaining(message) },
  ]);
});

it.each(['BranchConditional %c', 'Switch %x'])('nests %s up to the limit, and no deeper', (branch) => {
  const nested = (depth) => {
    const levels = Array.from({ length: depth }, (_, i) => i);
    return kernel(`%c = IEqual %bool %x %1
      ${levels.map((i) => `SelectionMerge %end${i} 0; ${branch} %in${i} ${branch.endsWith('x') ? '7' : ''} %end${i}; %in${i} = Label`).join('\n')}
      ${levels.map((i) => `Branch %end${depth - 1 - i}; %end${depth - 1 - i} = Label`).join('\n')}
      Return`);
  };
  expect(check(nested(MAX_CONSTRUCT_DEPTH), { from: 'spirv' })).toEqual([]);
  expect(check(nested(MAX_CONSTRUCT_DEPTH + 1), { from: 'spirv' })).toMatchObject([{ code: 'limit' }]);
});
