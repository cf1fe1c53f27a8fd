// For each type in a shader's buffers: the functions that write and read it, and its types in TypeScript.
import type { MemberInfo, TypeInfo } from '../../entries';
import { capitalised, keyOf, memberOf, type Namer } from './names';
import { bytesOf, type Numbers, numbersOf, type Scalar } from './numbers';

/** Each takes and gives JavaScript expressions. The bytes are in `view`. */
export interface Codec {
  put(at: string, value: string): string;
  get(at: string): string;
  /** What a reader gives, and all that a writer takes. */
  plain: string;
  input: string;
}

/** As `DataView` and the typed arrays name it. An `f16` goes by its bits. */
function viewFor(scalar: Scalar): string {
  const bits = 8 * bytesOf(scalar);
  if (scalar === 'f32' || scalar === 'f64') return `Float${bits}`;
  return `${bits === 64 ? 'Big' : ''}${scalar.startsWith('i') ? 'Int' : 'Uint'}${bits}`;
}

function typedArraysFor(scalar: Scalar): string {
  if (scalar === 'bool') return '';
  return scalar.startsWith('f') ? ' | Float32Array | Float64Array' : ` | ${viewFor(scalar)}Array`;
}

/** For a type that the reflection cannot describe, such as a `bfloat16_t`. */
const OPAQUE: Codec = { put: () => 'noCodec();', get: () => 'noCodec()', plain: 'never', input: 'never' };

function scalarCodec(scalar: Scalar): Codec {
  const type = scalar === 'bool' ? 'boolean' : viewFor(scalar).startsWith('Big') ? 'bigint' : 'number';
  return {
    put: (at, value) => `view.set${viewFor(scalar)}(${at}, ${scalar === 'f16' ? `halfBits(${value})` : value}, true);`,
    get(at) {
      const bits = `view.get${viewFor(scalar)}(${at}, true)`;
      return scalar === 'f16' ? `halfValue(${bits})` : scalar === 'bool' ? `${bits} !== 0` : bits;
    },
    plain: type,
    input: type,
  };
}

export class Codecs {
  readonly functions: string[] = [];
  readonly interfaces: string[] = [];
  private readonly made = new Map<string, Codec>();

  constructor(private readonly namer: Namer) {}

  of(type: TypeInfo): Codec {
    // In GLSL one struct may be laid out in two ways.
    const key = JSON.stringify(type);
    const codec = this.made.get(key) ?? this.make(type);
    this.made.set(key, codec);
    return codec;
  }

  private make(type: TypeInfo): Codec {
    if (type.members) return this.struct(type, type.members);
    if (type.format) return this.array(type, type.format);
    if (type.name === 'opaque') return OPAQUE;
    const numbers = numbersOf(type);
    return numbers.rows === 1 ? scalarCodec(numbers.scalar) : this.lanes(type, numbers);
  }

  private define(statements: string[], result: string, plain: string, input: string): Codec {
    const id = this.functions.length;
    const body = statements.map((statement) => `  ${statement}\n`).join('');
    this.functions.push(
      `function put${id}(view, at, value) {\n${body}}\nfunction get${id}(view, at) {\n  return ${result};\n}\n`,
    );
    return {
      put: (at, value) => `put${id}(view, ${at}, ${value});`,
      get: (at) => `get${id}(view, ${at})`,
      plain,
      input,
    };
  }

  /** A matrix is its columns, one after another. Those of three rows may be padded to four, as wgpu-matrix's are. */
  private lanes({ stride = 0, rowMajor }: TypeInfo, { scalar, columns, rows }: Numbers): Codec {
    const { put, get, plain } = scalarCodec(scalar);
    const count = columns * rows;
    const [columnStep, rowStep] = rowMajor ? [bytesOf(scalar), stride] : [stride, bytesOf(scalar)];
    const tuple = `[${Array(count).fill(plain).join(', ')}]`;
    const input = `readonly ${tuple}${typedArraysFor(scalar)}`;
    if (columns === 1) {
      const at = `at + ${rowStep} * i`;
      const statements = [
        `demandLength(value, ${count});`,
        `for (let i = 0; i < ${count}; i++) ${put(at, 'value[i]')}`,
      ];
      return this.define(statements, `listOf(${count}, (i) => ${get(at)})`, tuple, input);
    }
    const statements = [
      `demandLength(value, ${count}${rows === 3 ? `, ${4 * columns}` : ''});`,
      `for (let c = 0; c < ${columns}; c++)`,
      `  for (let r = 0; r < ${rows}; r++) ${put(`at + ${columnStep} * c + ${rowStep} * r`, `value[(c * value.length) / ${columns} + r]`)}`,
    ];
    const at = `at + ${columnStep} * Math.floor(i / ${rows}) + ${rowStep} * (i % ${rows})`;
    return this.define(statements, `listOf(${count}, (i) => ${get(at)})`, tuple, input);
  }

  private array({ count, stride }: TypeInfo, element: TypeInfo): Codec {
    const { put, get, plain, input } = this.of(element);
    const at = `at + ${stride} * i`;
    const statements = [
      ...(count ? [`demandLength(value, ${count});`] : []),
      `for (let i = 0; i < value.length; i++) ${put(at, 'value[i]')}`,
    ];
    const length = count || `Math.floor((view.byteLength - at) / ${stride})`;
    const typed = input === 'number' || input === 'bigint' ? typedArraysFor(numbersOf(element).scalar) : '';
    const list = count ? `Fixed<${input}, ${count}>` : `readonly (${input})[]`;
    return this.define(statements, `listOf(${length}, (i) => ${get(at)})`, `${plain}[]`, list + typed);
  }

  private struct(type: TypeInfo, members: MemberInfo[]): Codec {
    const codecs = members.map((member) => this.of(member.type));
    // No keyword of TypeScript's has a capital.
    const plain = this.namer.fresh(capitalised(type.name));
    const input = this.namer.fresh(`${plain}Input`);
    const body = (side: 'plain' | 'input') =>
      members.map(({ name }, i) => `  ${keyOf(name)}: ${codecs[i][side]};\n`).join('');
    this.interfaces.push(
      `export interface ${plain} {\n${body('plain')}}\nexport interface ${input} {\n${body('input')}}\n`,
    );
    const statements = members.map(({ name, offset }, i) =>
      codecs[i].put(`at + ${offset}`, `given(${memberOf(name)}, ${JSON.stringify(name)})`),
    );
    const entries = members.map(({ name, offset }, i) => `${keyOf(name)}: ${codecs[i].get(`at + ${offset}`)}`);
    return this.define(statements, `{ ${entries.join(', ')} }`, plain, input);
  }
}
