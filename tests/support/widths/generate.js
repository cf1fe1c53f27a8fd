// Vulkan GLSL with numbers of every width, layouts, specialisation constants and addresses. A program is a function with
// declarations of its own. Starting glslang and making a pipeline cost more than a program does, so a batch shares a shader.
import { Random } from '../random.js';
import { Expressions } from './expressions.js';
import { anyInteger, integerOf, literalOf, nameOf, SCALARS, widened } from './types.js';

export const BATCH = 20;
/** Each program has a region of this size in each buffer. */
export const REGION_BYTES = 8192;
const INVOCATIONS = 2;

const UINT = integerOf(32, false);
const INTEGERS = SCALARS.filter(({ isFloat }) => !isFloat);

export const batchOf = (seed) => Math.floor(seed / BATCH);

/** A quarter of the batches keep narrow numbers only in memory. */
const onlyStores = (seed) => batchOf(seed) % 4 === 3;
const scalarsOf = (seed) => SCALARS.filter(({ bits }) => bits >= 32 || !onlyStores(seed));
const specialisedOf = (seed) =>
  scalarsOf(seed)
    .filter(({ isFloat }) => !isFloat)
    .map((type) => ({ name: `K_${type.prefix}`, type, count: 1, id: 2 + SCALARS.indexOf(type) }));

class Program {
  declarations = [];
  statements = ['uint zero = 0u;'];
  #results = 0;
  #names = 0;

  constructor(seed) {
    this.seed = seed;
    this.random = new Random(seed);
    this.offset = (seed % BATCH) * REGION_BYTES;
    this.scalars = scalarsOf(seed);
    this.constant = new Expressions(this.random, this.scalars, [], 'constant');
    this.specialised = new Expressions(this.random, this.scalars, specialisedOf(seed), 'specialised');
    this.running = new Expressions(this.random, this.scalars, [], 'running');
  }

  #name(stem) {
    return `${stem}${this.seed}_${this.#names++}`;
  }

  #shape(scalars = this.scalars) {
    return { type: this.random.pick(scalars), count: this.random.pick([1, 1, 1, 1, 2, 2, 3, 4]) };
  }

  #declare({ type, count }, value) {
    const name = this.#name('v');
    this.statements.push(`${nameOf(type, count)} ${name} = ${value};`);
    this.running.variables.push({ name, type, count });
    return name;
  }

  /** It is widened from whatever type it has, so a wrong type shows too. */
  #report({ type, count }, value) {
    const wide = type.isFloat ? `${nameOf(integerOf(32, true), count)}(${value} * ${literalOf(type, 16)})` : value;
    const offset = this.offset / 32 + this.#results++ * INVOCATIONS;
    const lanes = `${nameOf(integerOf(64, false), count)}(${wide})`;
    this.statements.push(`results[${offset} + lane].${'xyzw'.slice(0, count)} = ${lanes};`);
  }

  input() {
    const shape = this.#shape(this.running.integers);
    const lanes = `inputs[${this.random.between(0, 60)} + lane].${'xyzw'.slice(0, shape.count)}`;
    this.#declare(shape, `${nameOf(shape.type, shape.count)}(${lanes})`);
  }

  arithmetic() {
    const shape = this.#shape();
    this.#report(shape, this.#declare(shape, this.running.convertible(shape.type, shape.count, 2)));
  }

  floats() {
    const shape = this.#shape(this.running.floats);
    this.#report(shape, this.running.floatOperation(shape.type, shape.count, 1));
  }

  /** Folded by the reader if it is `const`. Otherwise Sinter's optimiser does it, and glslang leaves it to the driver. */
  folding() {
    const shape = this.#shape();
    if (this.random.chance(0.3)) {
      const name = this.#name('C');
      const value = this.constant.convertible(shape.type, shape.count, 2);
      this.statements.push(`const ${nameOf(shape.type, shape.count)} ${name} = ${value};`);
      return this.#report(shape, name);
    }
    const known = [shape, this.#shape()].map((it) => ({
      ...it,
      name: this.#declare(it, this.constant.of(it.type, it.count, 0)),
    }));
    this.#report(shape, new Expressions(this.random, this.scalars, known, 'running').of(shape.type, shape.count, 3));
  }

  control() {
    const { random, running } = this;
    const { name, type, count } = random.pick(running.variables.filter((it) => !it.type.isFloat && it.name[0] === 'v'));
    const update = `${name} ${random.pick(['+', '-', '*', '^', '|', '&'])}= ${running.convertible(type, count, 1)};`;
    const counter = random.pick(running.integers);
    // The counter may wrap on its way.
    const first = literalOf(counter, anyInteger(random, counter));
    const end = `${counter.name}(${first} + ${literalOf(counter, random.between(1, 4))})`;
    this.statements.push(
      random.pick([
        `if ${running.condition(1, 1)} { ${update} } else { ${name}${random.pick(['++', '--'])}; }`,
        `for (${counter.name} i = ${first}; i != ${end}; i++) { ${update} ${name} += ${type.name}(i); }`,
        `switch (int(${running.of(random.pick(running.integers), 1, 1)}) & 3) { case 1: ${update} case 2: ${name} >>= 1; }`,
      ]),
    );
    this.#report({ type, count }, name);
  }

  specialisation() {
    const type = this.random.pick(this.specialised.integers);
    const variable = { name: this.#name('S'), type, count: 1 };
    this.declarations.push(`const ${type.name} ${variable.name} = ${this.specialised.of(type, 1, 2)};`);
    this.specialised.variables.push(variable);
    this.running.variables.push(variable);
    this.#report(variable, variable.name);
  }

  /** An array whose length is specialised, which is filled and then read at its end. */
  lengths() {
    const { random, running } = this;
    const shape = this.#shape();
    const length = random.pick([
      'LENGTH',
      'LENGTH * 2 - 1',
      'gl_WorkGroupSize.x + LENGTH',
      `(${this.specialised.of(UINT, 1, 2)} & 3u) + 1u`,
    ]);
    const name = this.#name('a');
    const place = random.pick(['local', 'private', 'shared']);
    const type = nameOf(shape.type, shape.count);
    if (place === 'shared') this.declarations.push(`shared ${type} ${name}[${INVOCATIONS}][${length}];`);
    else (place === 'local' ? this.statements : this.declarations).push(`${type} ${name}[${length}];`);
    const array = place === 'shared' ? `${name}[lane]` : name;
    const value = `${running.of(shape.type, shape.count, 0)} + ${shape.type.name}(i)`;
    this.statements.push(`for (int i = 0; i < ${array}.length(); i++) ${array}[i] = ${value};`);
    this.#report(shape, `${array}[${random.pick([`${array}.length() - 1`, `(${length}) / 2`, '0'])}]`);
  }

  /** Declares a struct. Gives its name, and the `path` to each scalar or vector in it. */
  #struct(mayNest) {
    const { random } = this;
    const leaves = [];
    const members = Array.from({ length: random.between(2, 4) }, (_, i) => {
      const length = random.pick([0, 0, 0, 2, 3]);
      const [size, index] = length ? [`[${length}]`, `[${random.pick([length - 1, 'lane'])}]`] : ['', ''];
      if (mayNest && i === 1 && random.chance(0.4)) {
        const inner = this.#struct(false);
        leaves.push(...inner.leaves.map((leaf) => ({ ...leaf, path: `.m${i}${index}${leaf.path}` })));
        return `${inner.name} m${i}${size};`;
      }
      const shape = this.#shape(SCALARS);
      leaves.push({ ...shape, path: `.m${i}${index}` });
      if (!shape.type.isFloat || shape.count === 1 || onlyStores(this.seed) || length || random.chance(0.6))
        return `${nameOf(shape.type, shape.count)} m${i}${size};`;
      leaves.at(-1).path += '[1]';
      return `${shape.type.prefix}mat${random.between(2, 3)}x${shape.count} m${i};`;
    });
    const name = this.#name('T');
    this.declarations.push(`struct ${name} { ${members.join(' ')} };`);
    return { name, leaves };
  }

  /** Declares an array of a struct, in a bound buffer or at an address, and gives this invocation's element. */
  #element(struct, binding, access) {
    const { random } = this;
    const layout = `${random.pick(['scalar', 'scalar', 'std430', 'std140'])}${random.pick(['', '', ', row_major'])}`;
    const before = `${random.pick(SCALARS).name} before; ${struct} items[${INVOCATIONS}];`;
    const block = this.#name('B');
    if (random.chance(0.5)) {
      const members = `layout(offset = ${this.offset}) ${before}`;
      this.declarations.push(
        `layout(binding = ${binding}, ${layout}) ${access} buffer ${block} { ${members} } the${block};`,
      );
      return `the${block}.items[lane]`;
    }
    this.declarations.push(
      `layout(buffer_reference, buffer_reference_align = 32, ${layout}) ${access} buffer ${block} { ${before} };`,
    );
    const base = `addresses[${binding - 2}]`;
    const reference = random.pick([
      `${block}(${base} + ${this.offset})`,
      `${block}(unpack32(${base} + ${this.offset}))`,
      `${block}(uint64_t(${block}(${base})) + ${this.offset}u)`,
      `${block}(${base} + ${this.offset}) + int(lane)`,
    ]);
    const name = this.#name('r');
    this.statements.push(`${block} ${name} = ${reference};`);
    return `${name}.items[lane]`;
  }

  layouts() {
    const { random } = this;
    const struct = this.#struct(true);
    const from = this.#element(struct.name, 2, 'readonly');
    const to = this.#element(struct.name, 3, '');
    if (!onlyStores(this.seed) && struct.leaves.length < 4 && random.chance(0.3))
      this.statements.push(`${to} = ${from};`);
    for (const { path, type, count } of random.shuffled(struct.leaves).slice(0, 3)) {
      const shape = { type: onlyStores(this.seed) ? widened(type) : type, count };
      const loaded = (element) => `${nameOf(shape.type, count)}(${element}${path})`;
      if (random.chance(0.3)) {
        this.statements.push(`${to}${path} = ${from}${path};`);
        continue;
      }
      if (!type.isFloat) this.#declare(shape, loaded(from));
      // The sign of a zero is not defined.
      const value = `${this.running.of(shape.type, count, 1)}${type.isFloat ? ` + ${shape.type.name}(0.125)` : ''}`;
      this.statements.push(`${to}${path} = ${nameOf(type, count)}(${value});`);
      if (random.chance(0.5)) this.#report(shape, loaded(to));
    }
  }
}

function programOf(seed) {
  const program = new Program(seed);
  const { random } = program;
  program.input();
  program.input();
  const steps = [
    'arithmetic',
    'arithmetic',
    'floats',
    'folding',
    'folding',
    'control',
    'specialisation',
    'lengths',
    'layouts',
  ];
  for (const step of random.shuffled(steps).slice(0, 4)) program[step]();
  const body = program.statements.map((statement) => `  ${statement}`);
  return [...program.declarations, `void program${seed}(uint lane) {`, ...body, '}'].join('\n');
}

/** What the programs of a batch share. `jobOf` gives all of it values. */
export function preludeOf(batch) {
  const seed = batch * BATCH;
  const extensions = [
    ...['int32', 'int64', 'float32', 'float64', ...(onlyStores(seed) ? [] : ['int8', 'int16', 'float16'])].map(
      (type) => `shader_explicit_arithmetic_types_${type}`,
    ),
    'shader_8bit_storage',
    'shader_16bit_storage',
    'scalar_block_layout',
    'buffer_reference2',
    'buffer_reference_uvec2',
  ];
  const constants = specialisedOf(seed).map(
    ({ name, type, id }) => `layout(constant_id = ${id}) const ${type.name} ${name} = ${literalOf(type, id)};`,
  );
  return `#version 460
${extensions.map((name) => `#extension GL_EXT_${name} : require`).join('\n')}
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int LENGTH = 1;
${constants.join('\n')}
layout(push_constant) uniform Pushed { uint64_t addresses[2]; };
layout(binding = 0) readonly buffer Inputs { u64vec4 inputs[]; };
layout(binding = 1) buffer Results { u64vec4 results[]; };
`;
}

/** The shader for some seeds of one batch. */
export function shaderOf(seeds) {
  return `${preludeOf(batchOf(seeds[0]))}
${seeds.map(programOf).join('\n\n')}

void main() {
${seeds.map((seed) => `  program${seed}(gl_LocalInvocationID.x);`).join('\n')}
}
`;
}

/** All of a job for `runJobs` but its stages. No specialisation constant keeps its default. */
export function jobOf(batch) {
  const random = new Random(batch);
  const constants = { 0: INVOCATIONS, 1: random.between(2, 4) };
  for (const { id, type } of specialisedOf(batch * BATCH))
    constants[id] = new Uint8Array(BigUint64Array.of(anyInteger(random, type)).buffer).slice(0, type.bits / 8);
  const blank = new Uint8Array(BATCH * REGION_BYTES);
  // Whatever float is read from these, at any even offset, is a normal one.
  const stored = new Uint16Array(blank.length / 2).map(() => (random.word() & 0x87ff) + 0x3c00);
  const inputs = () => new BigUint64Array(256).map(() => anyInteger(random, random.pick(INTEGERS)));
  return {
    constants,
    extent: [1, 1, 1],
    slots: [0, 1, 2, 3].map((binding) => ({ role: 'storage', set: 0, binding })),
    addressed: [2, 3],
    runs: [0, 1, 2].map(() => ({ contents: [inputs(), blank, stored, blank] })),
  };
}
