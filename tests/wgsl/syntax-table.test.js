// What the checker knows stays readable from the host, in one row for each node.
import { expect, test } from 'vitest';
import { Kind, Type } from '../../assembly/shared/types';
import { Role, Syntax, SyntaxField } from '../../assembly/shared/wgsl-syntax';
import { Core } from '../../src/core/binding';
import { decodeTables } from '../../src/ir/stream';
import { WGSL_READER } from '../../src/wgsl/reader';
import { engine } from '../support/passes.js';

function tableOf(source) {
  const core = new Core(engine);
  WGSL_READER.check(core, source, {});
  const words = core.wordsOf(core.call('wgslSyntax')).slice();
  const { types } = decodeTables(core.tables());
  core.release();
  const nodes = Array.from({ length: words.length / SyntaxField.Size }, (_, id) => {
    const row = words.subarray(id * SyntaxField.Size);
    const [kind, start, end, role, type, declaration] = ['Kind', 'Start', 'End', 'Role', 'Type', 'Third'].map(
      (field) => row[SyntaxField[field]],
    );
    return { id, kind, text: source.slice(start, end), role, type, declaration };
  });
  return { nodes, types };
}

test('nodes are numbered in order, each after its children', () => {
  const { nodes } = tableOf('const a = 1 + 2u;');
  expect(nodes.map(({ kind, text, type }) => [kind, text, type])).toEqual([
    [Syntax.None, '', Type.Void],
    [Syntax.Number, '1', Type.U32],
    [Syntax.Number, '2u', Type.U32],
    [Syntax.Binary, '1 + 2u', Type.U32],
    [Syntax.Const, 'a', Type.U32],
  ]);
});

test('a name has its type and its declaration, even beside an error', () => {
  const { nodes, types } = tableOf(
    'struct S { é: f32 } var<private> s: S; fn f() { _ = nothing; _ = s; let s = 1; _ = s; }',
  );
  const [global, local] = nodes.filter(({ kind, text }) => kind === Syntax.Name && text === 's');
  expect(global.role).toBe(Role.Reference);
  expect(nodes[global.declaration].kind).toBe(Syntax.Var);
  expect(types.get(global.type)).toMatchObject({ kind: Kind.Struct, name: 'S', members: [{ name: 'é' }] });
  expect(local).toMatchObject({ role: Role.Value, type: Type.I32 });
  expect(nodes[local.declaration].kind).toBe(Syntax.Let);
});
