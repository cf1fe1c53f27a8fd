import { expect, test } from 'vitest';
import { ResourceProblem } from '../../assembly/shared/problems/resources';
import { StageProblem } from '../../assembly/shared/problems/stages';
import { RESOURCES_WORDINGS } from '../../src/diagnostics/problems/resources';
import { STAGES_WORDINGS } from '../../src/diagnostics/problems/stages';
import { importsOf, SOURCES } from '../support/sources.js';

const linesMatching = (pattern, isChecked = () => true) =>
  [...SOURCES]
    .filter(([path]) => isChecked(path))
    .flatMap(([path, text]) => text.split('\n').flatMap((line) => (pattern.test(line) ? `${path}: ${line}` : [])));

test("nothing depends on an opcode's position", () => {
  const opcode = String.raw`\bOp\.(?!Count\b)\w+`;
  const orders = '(?:[<>]=?|[-+])';
  const pattern = new RegExp(`${opcode} ${orders} | ${orders} \\(?${opcode}`);
  expect(['op <= Op.Add', 'Op.Less + i', 'op - Op.Add'].filter((text) => !pattern.test(text))).toEqual([]);
  expect(linesMatching(pattern)).toEqual([]);
});

test('the pipeline never asks which language a module came from', () => {
  expect(linesMatching(/\b(job|options)\.from\b|\bfrom [=!]==/, (path) => path.startsWith('src/pipeline/'))).toEqual(
    [],
  );
});

test('no two problems have one code', async () => {
  const files = [...SOURCES.keys()].filter((path) => path.startsWith('assembly/shared/problems/'));
  const modules = await Promise.all(files.map((path) => import(/* @vite-ignore */ `../../${path}`)));
  const enums = modules.flatMap(Object.entries).filter(([name]) => name.endsWith('Problem'));
  const codes = enums.flatMap(([, members]) => Object.values(members).filter(Number.isInteger));
  expect(enums).toHaveLength(files.length);
  expect(new Set(codes).size).toBe(codes.length);
});

test.each([
  ['StageProblem', StageProblem, STAGES_WORDINGS],
  ['ResourceProblem', ResourceProblem, RESOURCES_WORDINGS],
])('`sinter/glsl` has words for each %s that its core can find, and for no other', (name, codes, wordings) => {
  const paths = new Set(['assembly/entries/glsl.ts']);
  for (const path of paths) for (const next of importsOf(path)) paths.add(next);
  const found = [...paths].flatMap((path) => SOURCES.get(path).match(new RegExp(`(?<=\\b${name}\\.)\\w+`, 'g')) ?? []);
  expect(new Set(Object.keys(wordings).map((code) => codes[code]))).toEqual(new Set(found));
});
