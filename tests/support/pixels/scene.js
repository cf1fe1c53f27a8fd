// Everything that the two APIs need to draw one fragment shader, with the inputs found through reflection alone.
import { Builtin } from '../../../assembly/shared/attributes';
import { Op } from '../../../assembly/shared/ops';
import { columnsOf, isInteger, isMatrix, lanesOf, Space, scalarOf, Type } from '../../../assembly/shared/types';
import { compile, link, mergeBindGroupLayouts } from '../../../src/entries';
import { Random } from '../random.js';
import { readGlsl } from '../read.js';

export const SIZE = 8;
const TEXTURE_SIZE = 16;

/** A different smooth function of the corner for each component. */
const ramp = (n) => `${(0.3 + ((n * 7) % 5) * 0.1).toFixed(1)} + corner.x * 0.${1 + (n % 3)} + corner.y * 0.1${n % 7}`;

/** Writes values of a type such as `vec3f` or `mat3x3f`: floats between 0.2 and 1, and small integers. */
function fillBasic(view, offset, name, matrixStride, random) {
  const [, columns = 1, rows = 1] = /^(?:mat(\d)x|vec)(\d)/.exec(name) ?? [];
  for (let i = 0; i < columns * rows; i++) {
    const at = offset + Math.floor(i / rows) * (matrixStride ?? 0) + (i % rows) * 4;
    if (/f32$|f$/.test(name)) view.setFloat32(at, random.between(52, 255) / 256, true);
    else view.setInt32(at, name.includes('bool') ? random.between(0, 1) : random.between(1, 4), true);
  }
}

function fillType(view, offset, type, random) {
  if (type.members) for (const member of type.members) fillType(view, offset + member.offset, member.type, random);
  else if (!type.format) fillBasic(view, offset, type.name, type.stride, random);
  else {
    const count = type.count || Math.floor((view.byteLength - offset) / type.stride);
    for (let i = 0; i < count; i++) fillType(view, offset + i * type.stride, type.format, random);
  }
}

function contentsOf(resource, layout, gathered, random) {
  if (layout.buffer) {
    const size = resource.resourceType === 'storage' ? 4096 : 0;
    const view = new DataView(new ArrayBuffer(Math.ceil(Math.max(size, resource.size) / 256) * 256));
    if (gathered?.group !== resource.group || gathered.binding !== resource.binding)
      fillType(view, 0, resource.type, random);
    else {
      for (const { type, offset, count = 1, arrayStride = 0, matrixStride } of gathered.uniforms) {
        for (let i = 0; i < count; i++) fillBasic(view, offset + i * arrayStride, type, matrixStride, random);
      }
    }
    return { words: [...new Uint32Array(view.buffer)] };
  }
  if (!layout.texture) return {};
  const layers = { '2d': 1, '2d-array': 2, '3d': 4, cube: 6 }[layout.texture.viewDimension];
  const most = layout.texture.sampleType.endsWith('int') ? 7 : 255;
  const texels = Array.from({ length: TEXTURE_SIZE ** 2 * layers * 4 }, () => random.between(most >> 2, most));
  return { width: TEXTURE_SIZE, layers, texels };
}

function sceneOf(wgsl, glsl, entries, interfaces) {
  const random = new Random(1);
  const layouts = mergeBindGroupLayouts(...entries);
  const resources = entries.flatMap((entry) => entry.resources);
  const bindings = layouts.flatMap(({ group, entries }) =>
    entries.map((layout) => {
      const resource = resources.find((other) => other.group === group && other.binding === layout.binding);
      return { group, layout, ...contentsOf(resource, layout, interfaces[0].uniformBlock, random) };
    }),
  );
  return { size: SIZE, wgsl, glsl, layouts, bindings, interfaces };
}

/** A vertex shader that covers the target and feeds every varying of a GLSL fragment shader. */
function glslFeeder(fragment) {
  const { module, dialect } = readGlsl(fragment, { stage: 'fragment' });
  const isModern = dialect.version > 100;
  const declarations = [];
  const statements = [];
  for (const input of module.nodesOf(Op.Global)) {
    if (module.types.get(module.type(input)).space !== Space.Input) continue;
    const { builtin, interpolation } = module.attributes(input);
    if (builtin in Builtin) continue;
    const whole = module.types.elementOf(module.type(input));
    const length = whole >= Type.FirstInTable ? module.types.countOf(whole) : 0;
    const type = length ? module.types.elementOf(whole) : whole;
    const prefix = { [Type.I32]: 'i', [Type.U32]: 'u' }[scalarOf(type)] ?? '';
    const scalar = { i: 'int', u: 'uint' }[prefix] ?? 'float';
    const spelled = isMatrix(type)
      ? `mat${columnsOf(type)}`
      : lanesOf(type) > 1
        ? `${prefix}vec${lanesOf(type)}`
        : scalar;
    const name = module.name(input);
    declarations.push(
      `${interpolation ? 'flat ' : ''}${isModern ? 'out' : 'varying'} ${spelled} ${name}${length ? `[${length}]` : ''};`,
    );
    for (let i = 0; i < Math.max(length, 1); i++) {
      const part = (_, lane) => (interpolation || isInteger(type) ? '1.0' : ramp(statements.length * 4 + lane));
      const parts = Array.from({ length: lanesOf(type) * columnsOf(type) }, part);
      statements.push(`${name}${length ? `[${i}]` : ''} = ${spelled}(${parts.join(', ')});`);
    }
  }
  return `${isModern ? '#version 300 es\nin' : 'attribute'} vec2 corner;
${declarations.join('\n')}
void main() { gl_Position = vec4(corner, 0.0, 1.0); ${statements.join(' ')} }`;
}

/** The `[path, { vertex, fragment }]` of each fragment shader, with the vertex shader of its name or one made for it. */
export function pairsOf(shaders) {
  const sources = new Map(shaders);
  return shaders
    .filter(([path]) => path.endsWith('.frag'))
    .map(([path, fragment]) => [
      path,
      { vertex: sources.get(path.replace(/frag$/, 'vert')) ?? glslFeeder(fragment), fragment },
    ]);
}

/** Textures have one level here, and a flat value is the same at each vertex. */
const HOST = { flipY: 'texture', provokingVertex: 'either', singleLevel: true, verify: true };

export function sceneFromGlsl(fragment, options = {}, vertex = glslFeeder(fragment)) {
  const linked = link({ vertex, fragment }, { to: 'wgsl', ...HOST, ...options });
  const entries = [linked.vertex.reflection.entry.vertex[0], linked.fragment.reflection.entry.fragment[0]];
  const wgsl = { vertex: linked.vertex.code, fragment: linked.fragment.code };
  return sceneOf(wgsl, { vertex, fragment }, entries, [linked.fragment.reflection.glsl]);
}

export function wgslFeeder(inputs) {
  const varyings = inputs.filter(({ locationType }) => locationType === 'location');
  const members = varyings.map(({ location, type, interpolation, sampling }) => {
    const attribute = interpolation ? `@interpolate(${[interpolation, sampling ?? []].flat()})` : '';
    return `@location(${location}) ${attribute} v${location}: ${type.name},`;
  });
  const values = varyings.map(({ location, type, interpolation }) => {
    const parts = Array.from({ length: type.size / 4 }, (_, lane) =>
      interpolation === 'flat' ? '1' : ramp(location * 4 + lane),
    );
    return `${type.name}(${parts.join(', ')}),`;
  });
  return `struct Out { @builtin(position) position: vec4f, ${members.join(' ')} }
@vertex fn main(@location(0) corner: vec2f) -> Out { return Out(vec4f(corner, 0.5, 1), ${values.join(' ')}); }`;
}

export function sceneFromWgsl(fragment, options = {}) {
  const translate = (source, stage) => compile(source, { to: 'glsl', stage, ...HOST, ...options });
  const translated = translate(fragment, 'fragment');
  const [entry] = translated.reflection.entry.fragment;
  const vertex = wgslFeeder(entry.inputs);
  const glsl = { vertex: translate(vertex, 'vertex').code, fragment: translated.code };
  return sceneOf({ vertex, fragment }, glsl, [entry], [translated.reflection.glsl]);
}
