import { expect, test } from 'vitest';
import { SOURCES } from '../support/sources.js';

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
