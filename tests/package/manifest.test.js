import { readdirSync, readFileSync } from 'node:fs';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { beforeAll, expect, it } from 'vitest';
import { pack } from '../support/pack.js';
import { removeFolder, temporaryFolder } from '../support/projects.js';

let tarball;

beforeAll(() => {
  const folder = temporaryFolder();
  tarball = new Uint8Array(readFileSync(pack(folder)));
  removeFolder(folder);
}, 60_000);

it('gives publint nothing to warn of', async () => {
  const { messages } = await publint({ pack: { tarball: tarball.buffer }, level: 'warning' });
  expect(messages).toEqual([]);
});

it('has the right types for every entry, as ES modules and bundlers resolve them', async () => {
  const { entrypoints, problems } = await checkPackage(createPackageFromTarballData(tarball));
  expect(Object.keys(entrypoints)).toEqual(Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).exports));
  // The package is ES modules only.
  expect(problems.filter(({ resolutionKind }) => !['node10', 'node16-cjs'].includes(resolutionKind))).toEqual([]);
});

it('carries the manual and the changelog', () => {
  const packed = createPackageFromTarballData(tarball);
  const pages = [
    ...readdirSync('.').filter((name) => /^(README|CHANGELOG)\.md$/.test(name)),
    ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
  ];
  expect(packed.listFiles()).toEqual(expect.arrayContaining(pages.map((page) => `/node_modules/sinter/${page}`)));
});
