import { expect, test } from 'vitest';
import { parseIr } from '../support/ir/parse';
import { runPasses } from '../support/passes.js';

const body = (...lines) => `fn @f(%c: bool, %x: i32) -> i32 {\n${lines.join('\n')}\n}`;

test.each([
  [
    'a value used outside its arm',
    body('if %c {', 'return 0', '} else {', '%y = abs i32 %x', '}', 'return %y'),
    'return in @f uses a value that is not visible',
  ],
  [
    'a value that a continue bypasses',
    body(
      'loop {',
      'if %c {',
      'continue',
      '}',
      '%y = abs i32 %x',
      'if %c {',
      'break',
      '}',
      '} continuing {',
      '%z = abs i32 %y',
      '}',
      'return 0',
    ),
    'abs %z in @f uses a value that is not visible',
  ],
  ['a missing phi input', body('if %c {', 'exit 1', '} -> %r: i32', 'return %r'), 'exit in @f does not fit the phis'],
  [
    'a phi input of another type',
    body('if %c {', 'exit 1', '} else {', 'exit 1u', '} -> %r: i32', 'return %r'),
    'does not fit the phis',
  ],
  [
    'a pointer in a phi',
    body(
      '%v = local ptr<function, i32, read_write> 0',
      'switch %x {',
      'default {',
      'break %v',
      '}',
      '} -> %p: ptr<function, i32, read_write>',
      'return 0',
    ),
    'phi %p in @f has the wrong types',
  ],
  [
    'a break out of a continuing part',
    body('loop {', '} continuing {', 'if %c {', 'break', '}', '}', 'return 0'),
    'break in @f jumps out of a continuing part',
  ],
  [
    'a switch without a default',
    body('switch %x {', 'case 1 {', '}', '}', 'return 0'),
    'switch in @f has the wrong arms',
  ],
  ['mixed operand types', body('%y = add i32 %x, 1u', 'return %y'), 'add %y in @f has the wrong types'],
  ['too few operands', body('%y = add i32 %x', 'return %y'), 'add %y in @f has the wrong number of operands'],
  ['a condition that is no bool', body('if %x {', '}', 'return 0'), 'if in @f has the wrong types'],
  [
    'a store to a read-only buffer',
    `@u = global ptr<uniform, i32, read>\n${body('store @u, 1', 'return 0')}`,
    'store in @f has the wrong types',
  ],
  ['a result of another type', body('return %c'), 'return in @f has the wrong types'],
])('refuses %s', (_, text, message) => {
  expect(() => runPasses(parseIr(text), [])).toThrow(message);
});
