import { expect, it } from 'vitest';
import { formatDiagnostics } from '../../src/text/frame';
import { Lines } from '../../src/text/lines';

const spanOf = (source, text) => new Lines(source).span(source.indexOf(text), source.indexOf(text) + text.length);

function frameOf(source, text) {
  const diagnostic = { severity: 'error', code: 'c', message: 'm', span: spanOf(source, text) };
  return formatDiagnostics([diagnostic], 'f', source).split('\n').slice(1, 3);
}

it('shows related places and help', () => {
  const source = 'if x {\r\n  dpdx(y);\r\n}';
  const related = [{ span: spanOf(source, 'x'), message: 'this varies' }];
  const diagnostic = {
    severity: 'warning',
    code: 'c',
    message: 'm',
    span: spanOf(source, 'dpdx'),
    related,
    help: 'a\nb',
  };
  expect(formatDiagnostics([diagnostic], 'f.wgsl', source)).toBe(`f.wgsl:2:3: warning: m [c]
    2 |   dpdx(y);
      |   ^^^^
f.wgsl:1:4: note: this varies
    1 | if x {
      |    ^
  help: a
        b

`);
});

it('lines carets up after tabs and wide characters, and stops them at the end of the line', () => {
  expect(frameOf('\t色 = a +\n b;', 'a +\n b')).toEqual(['    1 |     色 = a +', '      |          ^^^']);
});

it('shows a window of a long line', () => {
  const [code, carets] = frameOf(`${'a;'.repeat(5000)}here${';b'.repeat(5000)}`, 'here');
  expect(code.length).toBeLessThan(160);
  expect(carets.indexOf('^^^^')).toBe(code.indexOf('here'));
});

it('keeps control characters from the terminal', () => {
  expect(frameOf('x // \u001b[2J', 'x')[0]).toBe('    1 | x // \ufffd[2J');
});
