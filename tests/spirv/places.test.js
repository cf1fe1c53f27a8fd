import { expect, it } from 'vitest';
import { Spv } from '../../assembly/shared/spirv-grammar';
import { check, compile } from '../../src/entries';
import { stringAt } from '../../src/spirv/words';
import { kernel, operandsOf } from '../support/assemble.js';

const from = 'spirv';
const ways = {
  OpLine: (file, line) => `Line %${file}Name ${line} 1`,
  DebugLine: (file, line) => `%at${file} = ExtInst %void %debug 103 %${file} %line${line} %line${line} %1 %1`,
};

const moduleWith = (body) =>
  kernel(`${body}; Return`, {
    head: '%debug = ExtInstImport "NonSemantic.Shader.DebugInfo.100"; %outerName = String "a.comp"; %innerName = String "b.glsl"',
    declarations: `%line7 = Constant %uint 7
      %outer = ExtInst %void %debug 35 %outerName; %inner = ExtInst %void %debug 35 %innerName`,
  });

it.each(Object.keys(ways))('points a diagnostic at the file and line of %s', (way) => {
  const [{ span }] = check(moduleWith(`${ways[way]('inner', 7)}; %sum = FAdd %float %x %x`), { from });
  expect(span).toMatchObject({ file: 'b.glsl', line: 7, column: 1 });
});

it.each(Object.keys(ways))('writes the files and lines of %s', (way) => {
  const body = `${ways[way]('inner', 7)}; %sum = IMul %uint %x %x; ${ways[way]('outer', 7)}; Store %out %sum`;
  const { code } = compile(moduleWith(body), { from, debug: true });
  const names = new Map(
    operandsOf(code, Spv.String).map(([id, ...text]) => [id, stringAt(Uint32Array.from(text), 0, text.length)]),
  );
  expect(operandsOf(code, Spv.Line).map(([file, line]) => `${names.get(file)}:${line}`)).toEqual([
    'b.glsl:7',
    'a.comp:7',
  ]);
});
