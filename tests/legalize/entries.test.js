// Each small entry has a wasm build of its own, but the other tests run them all on the whole core.
import { readFileSync } from 'node:fs';
import { afterEach, expect, it, vi } from 'vitest';
import { Op } from '../../assembly/shared/ops';
import { Core } from '../../src/core/binding';
import { compile, WORKAROUNDS } from '../../src/entries';
import { analyze } from '../../src/entries/amd';
import * as glsl from '../../src/entries/glsl';
import * as spirv from '../../src/entries/spirv';
import * as wgsl from '../../src/entries/wgsl';

function exportsOf(entry) {
  const text = readFileSync(new URL(`../../assembly/entries/${entry}.ts`, import.meta.url), 'utf8');
  const named = [...text.matchAll(/^export \{([^}]*)\}/gm)].flatMap(([, names]) => names.match(/\w+/g));
  const included = [...text.matchAll(/^export \* from '\.\/(.*)'/gm)].flatMap(([, other]) => exportsOf(other));
  return [...named, ...included];
}

/** The legalisers that the runs pick and the build lacks, if each module held everything but `absentOps`. */
function missingFrom(entry, runs, absentOps = []) {
  vi.spyOn(Core.prototype, 'holdsOp').mockImplementation((op) => !absentOps.includes(op));
  for (const query of ['holdsTrait', 'holdsSpace', 'holdsHandles'])
    vi.spyOn(Core.prototype, query).mockReturnValue(true);
  // Only SPIR-V can have them.
  vi.spyOn(Core.prototype, 'holdsAttachments').mockReturnValue(entry === 'spirv' || entry === 'amd');
  const exported = exportsOf(entry);
  const missing = new Set();
  const { legalize } = Core.prototype;
  const spy = vi.spyOn(Core.prototype, 'legalize').mockImplementation(function (name) {
    if (exported.includes(name)) return legalize.call(this, name);
    missing.add(name);
    return false;
  });
  for (const run of runs) run();
  expect(spy).toHaveBeenCalled();
  return [...missing];
}

afterEach(() => vi.restoreAllMocks());

const WGSL = '@fragment fn main() {}';
const SPIRV = compile(WGSL, { to: 'spirv' }).code;
const GLSL = ['100', '300 es', '450'].map((version) => `#version ${version}\nvoid main() {}`);

it('sinter/wgsl has every legaliser that it can pick', () => {
  const runs = [() => wgsl.compile(WGSL)];
  const onlyElsewhere = [
    'Mod',
    'OuterProduct',
    'MatrixCompMult',
    'Inverse',
    'IsNan',
    'IsInf',
    'SubgroupAllEqual',
    'AtomicCompareExchange',
  ];
  expect(
    missingFrom(
      'wgsl',
      runs,
      onlyElsewhere.map((name) => Op[name]),
    ),
  ).toEqual([]);
});

it('sinter/glsl has every legaliser that it can pick', () => {
  const settled = { flipY: 'uniform', provokingVertex: 'first', remapDepth: true, robust: true };
  const runs = GLSL.flatMap((source) =>
    [{ workarounds: WORKAROUNDS }, source.includes('450') ? settled : {}].flatMap((options) => [
      () => glsl.compile(source, { stage: 'fragment', ...options }),
      () => glsl.link({ vertex: source, fragment: source }, options),
    ]),
  );
  // GLSL's `discard` is `Terminate`, and the reader refuses the extension that has `demote`.
  expect(missingFrom('glsl', runs, [Op.Discard])).toEqual([]);
});

it('sinter/spirv has every legaliser that it can pick', () => {
  const runs = [false, true].map((robust) => () => spirv.compile(SPIRV, { robust }));
  expect(missingFrom('spirv', runs)).toEqual([]);
});

it('sinter/amd has every legaliser that it can pick', () => {
  const runs = [
    () => analyze(WGSL),
    () => analyze(SPIRV, { from: 'spirv' }),
    ...GLSL.map((source) => () => analyze(source, { from: 'glsl', stage: 'fragment' })),
    // Only a shader that takes derivatives keeps its helpers.
    () => analyze('@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return dpdx(x); }'),
  ];
  expect(missingFrom('amd', runs)).toEqual([]);
});
