// What the import of a shader has besides its code: the shader's own names, and the functions that fill its buffers.
import type { Reflection, ResourceInfo, TypeInfo, VariableInfo } from '../../entries';
import { Codecs } from './codecs';
import { accessOf, capitalised, keyOf, memberOf, Namer, spelled } from './names';
import { RUNTIME } from './runtime';
import { attributesOf, VERTEX_LAYOUT } from './vertex-layouts';

export interface Exports {
  /** JavaScript in which nothing has an effect, so that a bundler drops what is not imported. */
  code: string;
  declarations: string;
}

export const NO_EXPORTS: Exports = { code: '', declarations: '' };

/** `Fixed` takes an array of unknown length, which the writer checks, but no literal of another length. */
const HELPER_TYPES = `type Bytes = ArrayBufferLike | ArrayBufferView;
type Fixed<Item, Length> = (readonly [Item, ...Item[]] & { length: Length }) | (readonly Item[] & { 0?: never });
`;

const byName = <Item extends { name: string }>(items: Item[], entryOf: (item: Item) => unknown) =>
  Object.fromEntries(items.map((item) => [item.name, entryOf(item)]));

/** The array whose length the buffer decides: its offset, its stride, and the way to it from the buffer's value. */
function tailOf(type: TypeInfo): { offset: number; stride: number; path: string } | undefined {
  if (type.format) return type.count === 0 ? { offset: 0, stride: type.stride as number, path: '' } : undefined;
  const last = type.members?.at(-1);
  const tail = last && tailOf(last.type);
  return tail && { ...tail, offset: last.offset + tail.offset, path: accessOf(last.name) + tail.path };
}

/** Each block in an array of them is a buffer of its own, and `size` is that of one. */
function oneBufferOf(buffer: ResourceInfo): ResourceInfo {
  const { type, size } = buffer;
  return type.format && size < type.size ? oneBufferOf({ ...buffer, type: type.format }) : buffer;
}

/** A struct of GLSL's may hold a sampler, which has no bytes. */
const hasBytes = ({ members, format, size }: TypeInfo): boolean =>
  members?.every(({ type }) => hasBytes(type)) ?? (format ? hasBytes(format) : size > 0);

class Exporter {
  readonly code: string[] = [];
  readonly declarations: string[] = [];
  private readonly namer = new Namer();
  readonly codecs = new Codecs(this.namer);

  constant(name: string, value: unknown): void {
    this.code.push(`export const ${name} = ${spelled(value)};\n`);
    this.declarations.push(`export const ${name}: ${spelled(value)};\n`);
  }

  private add(comment: string, name: string, signatures: string[], parameters: string, statements: string[]): void {
    this.code.push(`export function ${name}(${parameters}) {\n${statements.map((line) => `  ${line}\n`).join('')}}\n`);
    this.declarations.push(
      `/** ${comment} */\n`,
      ...signatures.map((signature) => `export function ${name}${signature};\n`),
    );
  }

  buffer({ name, type, size }: VariableInfo): void {
    const codec = this.codecs.of(type);
    const title = this.namer.fresh(`write${capitalised(name)}`).slice('write'.length);
    const tail = tailOf(type);
    // A binding is never smaller than the type with one element, and WebGPU copies whole words.
    const words = (bytes: string) => `4 * Math.ceil(Math.max(${size}, ${bytes}) / 4)`;
    const count = tail ? `value${tail.path}.length` : '';
    this.add(
      `The bytes that \`${name}\` takes${tail ? ' with this many elements' : ''}.`,
      `sizeOf${title}`,
      [`(${tail ? 'count: number' : ''}): number`],
      tail ? 'count' : '',
      [`return ${tail ? words(`${tail.offset} + ${tail.stride} * count`) : 4 * Math.ceil(size / 4)};`],
    );
    this.add(
      `The bytes of \`${name}\`, in a new buffer or in \`target\`.`,
      `write${title}`,
      [
        `(value: ${codec.input}): ArrayBuffer`,
        `<Target extends Bytes>(value: ${codec.input}, target: Target, byteOffset?: number): Target`,
      ],
      `value, target = new ArrayBuffer(sizeOf${title}(${count})), offset = 0`,
      [
        `const view = roomIn(target, offset, ${tail ? `${tail.offset} + ${tail.stride} * ${count}` : size});`,
        codec.put('0', 'value'),
        'return target;',
      ],
    );
    if (type.members) {
      const puts = type.members.map(
        ({ name, type, offset }) =>
          `if (${memberOf(name)} !== undefined) ${this.codecs.of(type).put(`${offset}`, memberOf(name))}`,
      );
      this.add(
        `Writes only these members of \`${name}\`.`,
        `update${title}`,
        [`<Target extends Bytes>(value: Partial<${codec.input}>, target: Target, byteOffset?: number): Target`],
        'value, target, offset = 0',
        ['const view = viewOf(target, offset);', ...puts, 'return target;'],
      );
    }
    this.add(
      `The value of \`${name}\` in these bytes.`,
      `read${title}`,
      [`(source: Bytes, byteOffset?: number): ${codec.plain}`],
      'source, offset = 0',
      ['const view = viewOf(source, offset);', `return ${codec.get('0')};`],
    );
  }

  vertexLayouts({ entry }: Reflection): void {
    const tables = entry.vertex.flatMap((each) => {
      const attributes = attributesOf(each);
      return attributes ? [[each.name, attributes] as const] : [];
    });
    if (tables.length === 0) return;
    this.code.push(`const ATTRIBUTES = ${spelled(Object.fromEntries(tables))};\n`, VERTEX_LAYOUT);
    this.declarations.push(
      '/** A `GPUVertexBufferLayout` with these inputs one after another, or else with them all. */\n',
    );
    for (const [name, attributes] of tables) {
      const union = (words: string[]) => [...new Set(words)].map(spelled).join(' | ') || 'never';
      const format = union(Object.values(attributes).map(({ format }) => format));
      const parameters = `entryPoint: ${spelled(name)}, names?: readonly (${union(Object.keys(attributes))})[], stepMode?: "vertex" | "instance"`;
      const layout = `{ arrayStride: number; stepMode: "vertex" | "instance"; attributes: { shaderLocation: number; offset: number; format: ${format} }[] }`;
      this.declarations.push(`export function vertexLayout(${parameters}): ${layout};\n`);
    }
  }
}

/** With `hasLayouts` false, the sizes in the reflection rest on a guess, and only its names are used. */
export function exportsOf(reflection: Reflection, hasLayouts = true): Exports {
  const { entry, uniforms, storage, textures, samplers, immediates, overrides, structs } = reflection;
  const exporter = new Exporter();
  const { code, declarations, codecs } = exporter;
  const entries = Object.values(entry).flat();
  exporter.constant(
    'entryPoints',
    byName(entries, ({ name, stage, workgroupSize }) => ({ name, stage, workgroupSize })),
  );
  // WebGPU knows an override that has an ID by that alone.
  exporter.constant(
    'overrides',
    byName(overrides, ({ name, id }) => `${id ?? name}`),
  );
  const values = overrides.map(
    ({ name, id, required }) => `  ${keyOf(`${id ?? name}`)}${required ? '' : '?'}: number;\n`,
  );
  declarations.push(
    `/** The \`constants\` of a pipeline's stage. */\nexport type Overrides = {\n${values.join('')}};\n`,
  );
  const resources = [...uniforms, ...storage, ...textures, ...samplers];
  exporter.constant(
    'bindings',
    byName(resources, ({ group, binding }) => ({ group, binding })),
  );
  if (hasLayouts) {
    // WebGL's loose uniforms are set one by one.
    const buffers = resources
      .filter(({ resourceType }) => resourceType === 'uniform' || resourceType === 'storage')
      .map(oneBufferOf)
      .filter(({ type, group }) => hasBytes(type) && (group >= 0 || type.members));
    for (const buffer of [...buffers, ...immediates]) exporter.buffer(buffer);
    for (const struct of structs.filter(hasBytes)) codecs.of(struct);
    exporter.vertexLayouts(reflection);
  }
  return {
    code: [RUNTIME, ...codecs.functions, ...code].join(''),
    declarations: [HELPER_TYPES, ...codecs.interfaces, ...declarations].join(''),
  };
}
