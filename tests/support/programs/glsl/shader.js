import { Scope } from '../scope.js';
import { code, joined, named, removable } from '../tree.js';
import { I32, vector } from '../types.js';
import { GlslStatementGenerator } from './statements.js';
import { MACROS } from './templates.js';
import { constantsOf, declarator, nameOf, structDeclaration } from './types.js';

const INPUT_WORDS = 256;

/**
 * The bytes of the uniforms in each run: an `ivec4`, a `vec4`, and then small whole floats, which are good values of
 * any type at any offset.
 */
export const INPUTS = [
  [0, 1, 2, 3, 0, 1, 2, 3],
  [3, -1, 37, -7, -1, 7, -12, 64],
].map((values, run) => {
  const floats = Float32Array.from({ length: INPUT_WORDS }, (_, i) => values[i] ?? ((i * (5 + run)) % 13) - 4);
  new Int32Array(floats.buffer).set(values.slice(0, 4));
  return floats;
});

/** Makes what the stages' shaders share. A stage gives its `head`, and `main`'s `prologue` and `epilogue`. */
export class GlslShaderGenerator extends GlslStatementGenerator {
  scope = new Scope();
  /** Declarations that statements have asked for. */
  additions = [];

  program() {
    const { random } = this;
    const structs = this.palette.map(([, type]) => type).filter(({ fields }) => fields);
    const macros = { ...MACROS, LEVEL: `LEVEL ${random.between(0, 3)}`, NOTE: `NOTE(x) hash = ${this.stirred()}` };
    this.scope.declare({ text: 'LEVEL', type: I32, isUniform: true });
    const declarations = [...this.interface(), ...this.globals()];
    const functions = Array.from({ length: random.between(0, 3) }, () => this.helper());
    const main = this.main();
    const parts = [
      named('', this.head()),
      ...Object.entries(macros).map(([name, definition]) => named(name, `#define ${definition}`)),
      ...structs.map((type) => named(type.name, structDeclaration(type))),
      ...declarations,
      ...this.additions,
      named('', this.version > 100 ? 'uint hash = 1u;' : 'float hash = 1.0;'),
      named('mark', 'bool mark(int id, bool answer) { NOTE(id); return answer; }'),
      ...functions,
      main,
    ];
    return { parts, constantsOf };
  }

  stirred() {
    return this.version > 100 ? 'hash * 31u + uint(int(x))' : 'mod(hash * 31.0 + float(x), 65536.0)';
  }

  /** The members of `INPUTS`, loose or in a block with the given `layout`. */
  uniforms(layout) {
    const { random } = this;
    const members = { ints: vector('i32', 4), floats: vector('f32', 4) };
    if (layout) Object.assign(members, { first: random.weighted(this.palette), second: random.weighted(this.palette) });
    const prefix = layout && random.chance(0.5) ? 'given.' : '';
    const declared = Object.entries(members).map(([name, type]) => {
      this.scope.declare({ text: prefix + name, type, isUniform: true });
      return `${declarator(type, name)};`;
    });
    if (!layout) return declared.map((member) => named('', `uniform ${member}`));
    const order = random.chance(0.2) ? ', row_major' : '';
    return [named('', `layout(${layout}${order}) uniform Given { ${declared.join(' ')} }${prefix && ' given'};`)];
  }

  globals() {
    const { random, scope } = this;
    return Array.from({ length: random.between(1, 3) }, () => {
      const type = random.weighted(this.palette);
      const text = this.freshName('g');
      const isConstant = random.chance(0.25);
      scope.declare({ text, name: text, type, ...(isConstant ? { isUniform: true } : { space: 'private' }) });
      return named(text, code`${isConstant ? 'const ' : ''}${declarator(type, text)} = ${this.literal(type)};`);
    });
  }

  functionBody(flow, budget, generate) {
    Object.assign(this, { budget, callsLeft: 4, touched: new Set() });
    return this.within(flow, generate);
  }

  /** Every function has a variable, so that there is always something to assign to. */
  local(type, value = this.expression(type, { size: 1 })) {
    const text = this.freshName('v');
    this.scope.declare({ text, name: text, type, space: 'function' });
    return removable(code`${declarator(type, text)} = ${value};`);
  }

  parameter(isPure) {
    const qualifier = this.random.pick([
      '',
      '',
      'in ',
      'const ',
      ...(isPure ? [] : ['out ', 'out ', 'inout ', 'inout ']),
    ]);
    const [text, type] = [this.freshName('a'), this.random.weighted(this.palette)];
    const space = qualifier === 'const ' ? undefined : 'function';
    return { text, type, space, qualifier, isWritten: qualifier.includes('out') };
  }

  helper() {
    const { random } = this;
    const isPure = random.chance(0.25);
    const isUniform = !isPure && this.hasBarriers && random.chance(0.35);
    const result = isPure || random.chance(0.65) ? random.weighted(this.palette) : undefined;
    const parameters = Array.from({ length: random.between(0, 3) }, () => this.parameter(isPure));
    const [other] = this.functions;
    const overloads =
      this.functions.length === 1 && other.parameters.length !== parameters.length && random.chance(0.3);
    const name = overloads ? other.name : this.freshName('fn');
    const body = this.functionBody({ isPure, isUniform, return: { isUniform, result } }, random.between(1, 7), () => {
      const outputs = parameters.filter(({ qualifier }) => qualifier === 'out ');
      for (const parameter of parameters) if (!outputs.includes(parameter)) this.scope.declare(parameter);
      const firstValues = outputs.map(({ text, type }) => code`${text} = ${this.expression(type, this.want())};\n`);
      for (const output of outputs) this.scope.declare(output);
      return [firstValues, this.local(result ?? I32), this.statements(5), result ? [this.return(), '\n'] : []];
    });
    this.functions.push({ name, parameters, result, isPure, isUniform });
    const list = joined(parameters.map(({ qualifier, type, text }) => qualifier + declarator(type, text)));
    return named(name, code`${result ? nameOf(result) : 'void'} ${name}(${list}) {\n${body}}`);
  }

  main() {
    const { random } = this;
    const isUniform = this.hasBarriers;
    // A return from `main` hides all that follows it, so most programs have none.
    const exit = random.chance(0.25) ? { isUniform, epilogue: this.epilogue() } : undefined;
    const body = this.functionBody({ isUniform, return: exit }, random.between(6, 18), () => {
      const prologue = this.prologue();
      const written = this.functions.flatMap(({ parameters }) => parameters.filter(({ isWritten }) => isWritten));
      const types = [...written.map(({ type }) => type), random.weighted(this.palette)];
      const locals = [this.local(I32, this.whereabouts()), types.map((type) => this.local(type))];
      const statements = this.statements(14);
      const seen = this.scope.visible().filter(({ depth, space }) => (depth > 0 || space) && random.chance(0.85));
      return [prologue, locals, statements, seen.map((variable) => removable(this.observation(variable, 2)))];
    });
    return named('', code`void main() {\n${body}${this.epilogue()}}`);
  }
}
