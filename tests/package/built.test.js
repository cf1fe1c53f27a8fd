// The build renames properties, and most tests run on the sources. This holds the two to the same results.
import { expect, it } from 'vitest';
import * as builtAmd from '../../dist/amd.js';
import * as built from '../../dist/index.js';
import * as sources from '../../src/entries';
import * as sourcesAmd from '../../src/entries/amd';
import { shadersIn } from '../support/shaders.js';

const shaders = ['examples', 'tests/faults', 'tests/oracles'].flatMap((folder) =>
  shadersIn(folder, /\.(wgsl|vert|frag|comp)$/),
);

function outcomeOf(work) {
  try {
    return JSON.stringify(work());
  } catch ({ name, message, diagnostics }) {
    return { name, message, diagnostics };
  }
}

function outcomesOf({ check, compile, reflect }, { analyze }, fileName, source) {
  const options = { fileName, from: fileName.endsWith('.wgsl') ? 'wgsl' : 'glsl' };
  const choices = { flipY: 'none', provokingVertex: 'either' };
  const spirv = () => compile(source, { ...options, ...choices, to: 'spirv' }).code;
  const routes = ['wgsl', 'glsl', 'spirv', 'ir'].flatMap((to) => [
    () => compile(source, { ...options, ...choices, to }),
    () => compile(spirv(), { ...choices, from: 'spirv', to }),
  ]);
  return [
    ...routes,
    () => compile(source, { ...options, minify: true, sourceMap: true, runtimeMacros: true }),
    () => check(source.replace('(', '(('), options),
    () => reflect(source, options),
    () => analyze(source, options),
  ].map(outcomeOf);
}

it.each(shaders)('the built package makes of %s what the sources do', (name, source) => {
  expect(outcomesOf(built, builtAmd, name, source)).toEqual(outcomesOf(sources, sourcesAmd, name, source));
});
