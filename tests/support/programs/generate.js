// Seeded WGSL compute programs that are valid, end soon, and have one right result.
import { Random } from '../random.js';
import { ControlGenerator } from './control.js';
import { Scope } from './scope.js';
import { OUTPUT_WORDS } from './statements.js';
import { code, joined, named, removable } from './tree.js';
import {
  array,
  BOOL,
  F32,
  I32,
  isComparableInMemory,
  randomPalette,
  struct,
  structDeclaration,
  U32,
  vector,
} from './types.js';

export const INPUT = struct('Input', { i: vector('i32', 4), u: vector('u32', 4), f: vector('f32', 4) });
const OUTPUT_BYTES = 1024;

/** What every program is run with, so that its text alone reproduces a fault. */
export const OVERRIDES = { gain: -3, limit: 2, flag: 1 };

/** The buffers of each run: the output, then an `Input`. */
export const RUNS = [
  [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3],
  [3, -1, 5, -7, 4, 3, 9, 2, -1, 7, -12, 64],
  [-(2 ** 31), 2 ** 31 - 1, -1, 2, 2 ** 32 - 1, 2 ** 31, 32, 1, 5, -3, 0, -64],
  [12345, 0, -98765, 1, 7, 0xdeadbeef, 14, 33, 2, 2, 9, -5],
].map((values) => {
  const input = new Int32Array(values);
  new Float32Array(input.buffer).set(values.slice(8), 8);
  return [Uint32Array.from({ length: OUTPUT_BYTES / 4 }, (_, i) => (i * values[4]) % 11), input];
});

/** The program's tree, which `render` turns into text. */
export const generateProgram = (seed) => new ProgramGenerator(new Random(seed)).program();

const constantsOf = ({ name, lanes }) => [`${name}()`, ...(lanes ? [`${name}(1)`] : [])];

export class ProgramGenerator extends ControlGenerator {
  palette = randomPalette(this.random);
  scope = new Scope();

  program() {
    const structs = this.palette.filter(([, type]) => type.fields).map(([, type]) => type);
    const globals = [...this.resources(), ...this.moduleValues()];
    const functions = Array.from({ length: this.random.between(0, 3) }, () => this.helper());
    const main = this.main();
    const hiders = [...this.hidden].map(([name, type]) =>
      named(name, `fn ${name}(x: ${type.name}) -> ${type.name} { return x; }`),
    );
    const mark = named('mark', 'fn mark(id: u32, answer: bool) -> bool { hash = hash * 7u + id; return answer; }');
    const types = [INPUT, ...structs].map((type) => named(type.name, structDeclaration(type)));
    return { parts: [...types, ...globals, ...hiders, mark, ...functions, main], constantsOf };
  }

  resources() {
    const { random, scope } = this;
    const words = array(U32, OUTPUT_WORDS);
    const kept = random.weighted(this.palette.filter(([, type]) => isComparableInMemory(type)));
    const data = struct('Output', { words, kept, spare: kept });
    this.out = scope.declare({ text: 'out', type: { ...data, isNeverWhole: true }, space: 'storage' });
    this.shared = scope.declare({ text: 'tile', type: random.weighted(this.palette), space: 'workgroup' });
    const rest = ', hash: u32, level: atomic<i32>, count: atomic<u32>, tail: array<u32> }';
    return [
      named('', structDeclaration(data).replace(' }', rest)),
      named('', '@group(0) @binding(0) var<storage, read_write> out: Output;'),
      named('', '@group(0) @binding(1) var<uniform> input: Input;'),
      named('tile', `var<workgroup> tile: ${this.shared.type.name};`),
      named('tickets', 'var<workgroup> tickets: atomic<u32>;'),
      named('hash', 'var<private> hash: u32;'),
    ];
  }

  moduleValues() {
    const { random, scope } = this;
    const overrides = [
      ['gain', I32, '7'],
      ['limit', U32, '4'],
      ['flag', BOOL, 'false'],
      ['scale', F32, 'f32(gain) * 2'],
    ].map(([text, type, value]) => {
      if (random.chance(0.4)) scope.declare({ text, type, isFixed: true, isUniform: true });
      return named(text in OVERRIDES ? '' : text, `override ${text}: ${type.name} = ${value};`);
    });
    const values = Array.from({ length: random.between(1, 3) }, () => {
      const type = random.weighted(this.palette);
      const text = this.freshName('g');
      if (random.chance(0.2)) {
        scope.declare({ text, name: text, type, isFixed: true, isUniform: true });
        return named(text, code`const ${text} = ${this.literal(type)};`);
      }
      scope.declare({ text, name: text, type, space: 'private' });
      return named(
        text,
        code`var<private> ${text}: ${type.name}${random.chance(0.5) ? code` = ${this.literal(type)}` : ''};`,
      );
    });
    for (const [i, field] of INPUT.fields.entries()) {
      scope.declare({ text: `input.${field}`, type: INPUT.elements[i], isUniform: true });
    }
    return [...overrides, ...values];
  }

  /** `touched` gathers the variables that a function names, which its callers must not pass to it by pointer. */
  functionBody(flow, budget, generate) {
    Object.assign(this, { budget, callsLeft: 3, touched: new Set() });
    return this.within(flow, generate);
  }

  parameter(isUniformFunction) {
    const { random } = this;
    const name = this.freshName('a');
    if (random.chance(0.55)) {
      const type = random.weighted(this.palette);
      const isUniform = isUniformFunction && random.chance(0.5);
      return { text: name, type, isUniform, declaration: `${name}: ${type.name}` };
    }
    const global = random.chance(0.3) && this.writable(({ depth }) => depth === 0);
    const space = global ? global.space : 'function';
    const type = global ? this.somePartOf(global.type, 0.7) : random.weighted(this.palette);
    const access = space === 'storage' ? ', read_write' : '';
    return { text: `(*${name})`, type, space, declaration: `${name}: ptr<${space}, ${type.name}${access}>` };
  }

  helper() {
    const { random } = this;
    const name = this.freshName('fn');
    const result = random.chance(0.75) ? random.weighted(this.palette) : undefined;
    const isUniform = random.chance(0.2);
    const parameters = Array.from({ length: random.between(0, 3) }, () => this.parameter(isUniform));
    const body = this.functionBody({ isUniform, return: { isUniform, result } }, random.between(1, 10), () => {
      for (const parameter of parameters) this.scope.declare(parameter);
      return [this.statements(5), result ? [this.return(), '\n'] : []];
    });
    this.functions.push({ name, parameters, result, isUniform, touched: this.touched });
    const list = joined(parameters.map(({ declaration }) => declaration));
    return named(name, code`fn ${name}(${list})${result ? ` -> ${result.name}` : ''} {\n${body}}`);
  }

  main() {
    const { random } = this;
    const isUniform = random.chance(0.35);
    const epilogue = 'out.hash = hash;\n';
    // A return from `main` hides all that follows it, so most programs have none.
    const exit = random.chance(0.25) ? { isUniform, epilogue } : undefined;
    const body = this.functionBody({ isUniform, return: exit }, random.between(6, 26), () => {
      this.scope.declare({ text: 'lane', type: U32 });
      const pointees = this.functions.flatMap(({ parameters }) =>
        parameters.filter(({ space }) => space === 'function'),
      );
      const variables = [I32, ...pointees.map(({ type }) => type), ...[0, 1].map(() => random.weighted(this.palette))];
      const locals = variables.map((type) => {
        const value = this.expression(type, { size: 1 });
        const text = this.freshName('v');
        this.scope.declare({ text, name: text, type, space: 'function' });
        return removable(code`var ${text} = ${value};`);
      });
      const statements = this.statements(16);
      const written = this.scope
        .visible()
        .filter((v) => (v.depth > 0 || v.space) && v !== this.out && v.text !== 'lane');
      const observed = written.filter(() => random.chance(0.85)).map((v) => removable(this.observation(v, 3)));
      return [locals, statements, observed];
    });
    const head = '@compute @workgroup_size(1)\nfn main(@builtin(local_invocation_index) lane: u32)';
    return named('', code`${head} {\n_ = input;\n${body}${epilogue}}`);
  }
}
