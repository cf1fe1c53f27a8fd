// Seeded struct layouts: each as WGSL, with a value for it, and the way to every number in that value.
import { Random } from './random.js';

const SCALARS = ['f32', 'i32', 'u32', 'f16'];

class Generator {
  structs = [];
  count = 0;

  constructor(seed, scalars) {
    this.random = new Random(seed);
    this.scalars = scalars;
  }

  /** Each is exact in `f16` too. */
  number(scalar) {
    const whole = 1 + (this.count++ % 500);
    return scalar === 'u32' ? whole : scalar === 'i32' ? -whole : whole / -4;
  }

  /** `make(path, leaves)` gives a value, and adds `[expression, number]` for each number in it. */
  lanes(name, scalar, indices) {
    const make = (path, leaves) =>
      indices.map((index) => leaves[leaves.push([path + index, this.number(scalar)]) - 1][1]);
    return { name, make: indices.length > 1 ? make : (path, leaves) => make(path, leaves)[0] };
  }

  array(element, length, spelled = `, ${length}`) {
    const make = (path, leaves) => Array.from({ length }, (_, i) => element.make(`${path}[${i}]`, leaves));
    return { name: `array<${element.name}${spelled}>`, make };
  }

  type(depth) {
    const { random } = this;
    const scalar = random.pick(this.scalars);
    const [columns, rows] = [random.pick([2, 3, 4]), random.pick([2, 3, 4])];
    const indices = (count) => Array.from({ length: count }, (_, i) => `[${i}]`);
    const kind = random.pick(['scalar', 'vector', 'matrix', ...(depth > 0 ? ['array', 'struct'] : [])]);
    if (kind === 'array') return this.array(this.type(depth - 1), columns - 1);
    if (kind === 'struct') return this.struct(depth - 1);
    if (kind === 'scalar') return this.lanes(scalar, scalar, ['']);
    if (kind === 'vector' || scalar[0] !== 'f') return this.lanes(`vec${rows}<${scalar}>`, scalar, indices(rows));
    const elements = indices(columns).flatMap((column) => indices(rows).map((row) => column + row));
    return this.lanes(`mat${columns}x${rows}<${scalar}>`, scalar, elements);
  }

  struct(depth, ...last) {
    const { random } = this;
    const members = [...Array.from({ length: random.pick([1, 2, 3, 4]) }, () => this.type(depth)), ...last];
    const name = `S${this.structs.length}`;
    const attributeOf = (type) =>
      /^(vec|[fiu]\d)/.test(type.name) ? random.pick(['', '', '@align(32) ', '@size(20) ']) : '';
    this.structs.push(
      `struct ${name} { ${members.map((type, i) => `${attributeOf(type)}m${i}: ${type.name}`).join(', ')} }`,
    );
    return {
      name,
      make: (path, leaves) =>
        Object.fromEntries(members.map((type, i) => [`m${i}`, type.make(`${path}.m${i}`, leaves)])),
    };
  }
}

/** A shader that copies each number of the buffer `data` into `numbers`, in the order of `expected`. */
export function layoutFor(seed, hasF16 = true) {
  const generator = new Generator(seed, hasF16 ? SCALARS : SCALARS.slice(0, 3));
  const tail = () => generator.array(generator.type(1), 1 + (seed % 5), '');
  const type = [() => generator.struct(2), () => generator.struct(2, tail()), tail][seed % 3]();
  const leaves = [];
  const value = type.make('data', leaves);
  const source = `${hasF16 ? 'enable f16;' : ''}
${generator.structs.join('\n')}
@group(0) @binding(0) var<storage, read_write> numbers: array<f32>;
@group(0) @binding(1) var<storage> data: ${type.name};
@compute @workgroup_size(1) fn main() {
${leaves.map(([path], i) => `  numbers[${i}] = f32(${path});`).join('\n')}
}`;
  return { source, value, expected: leaves.map(([, number]) => number) };
}
