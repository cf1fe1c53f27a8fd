// The functions of textures and images. A function's name and its first argument say what else it takes.
import { Stage } from '../../../../assembly/shared/attributes';
import { Op } from '../../../../assembly/shared/ops';
import { Access, Dimension, lanesOf, TextureFlag, Type, vectorOf } from '../../../../assembly/shared/types';
import { lanes } from '../../../constants/value';
import type { TextureType } from '../../../ir/types';
import { NONE, type Node, Precision, type Signature } from '../program';
import { coerceAll, resolve } from './calls';
import type { Checker } from './checker';
import { constantInteger, constantValue, convert, extract, leading, range } from './values';

const NAMES_100 = /^texture(2D|2DProj|Cube)(Lod|LodEXT|GradEXT)?$/;
const NAMES_300 = /^(texture(Proj)?(Lod|Grad)?(Offset)?|texelFetch(Offset)?|textureSize)$/;
const NAMES_450 = /^(texture(Gather(Offsets?)?|QueryLevels|Samples)|image(Load|Store|Size|Samples))$/;

export const isTextureFunction = ({ version }: Checker, name: string): boolean =>
  version === 100 ? NAMES_100.test(name) : NAMES_300.test(name) || (version > 300 && NAMES_450.test(name));

const floats = (count: number): Type => vectorOf(Type.F32, count);
const integers = (count: number): Type => vectorOf(Type.I32, count);

class TextureCall {
  readonly isArrayed: boolean;
  readonly isShadow: boolean;
  readonly isMultisampled: boolean;
  readonly isImage: boolean;
  readonly isCube: boolean;
  /** How many coordinates it has, without and with the layer. */
  readonly axes: number;
  readonly size: number;
  readonly texture: Node;
  readonly sampler: Node;

  constructor(
    readonly c: Checker,
    readonly name: string,
    private readonly args: Node[],
    readonly info: TextureType,
  ) {
    this.isArrayed = (info.flags & TextureFlag.Arrayed) !== 0;
    this.isShadow = (info.flags & TextureFlag.Depth) !== 0;
    this.isMultisampled = (info.flags & TextureFlag.Multisampled) !== 0;
    this.isImage = (info.flags & TextureFlag.Storage) !== 0;
    this.isCube = info.dimension === Dimension.Cube;
    this.axes = Math.min(info.dimension + 1, 3);
    this.size = this.axes + +this.isArrayed;
    const isPair = c.tape.op(args[0]) === Op.None;
    this.texture = isPair ? c.tape.operand(args[0], 0) : args[0];
    this.sampler = isPair ? c.tape.operand(args[0], 1) : args[0];
  }

  says(word: string): boolean {
    return this.name.includes(word);
  }

  /** Matches the arguments after the first to one of the lists. There are none unless the function suits the texture. */
  match(suits: boolean, lists: Type[][]): Node[] {
    const { c, args } = this;
    const signatureOf = (types: Type[]): Signature => ({
      result: Type.Void,
      parameters: [c.tape.type(args[0]), ...types].map((type) => ({ type, direction: Access.Read })),
    });
    const candidates = suits && this.isImage === this.says('image') ? lists.map(signatureOf) : [];
    return coerceAll(c, resolve(c, this.name, candidates, args), args).slice(1);
  }

  /** The coordinates, and the layer if there is one. */
  split(position: Node): Node[] {
    const coordinates = leading(this.c, position, this.axes);
    return this.isArrayed ? [coordinates, extract(this.c, position, this.axes)] : [coordinates];
  }

  offset(node: Node, reach: number): Node {
    const { c } = this;
    if (this.says('Gather') && c.tape.values[node] === undefined)
      c.pointAt(node).fail('unsupported', 'an offset that is not constant is not supported');
    const value = constantValue(c, node, 'an offset');
    if (lanes(value).some((lane) => lane < -reach || lane >= reach))
      c.pointAt(node).fail('invalid-index', `an offset must be from ${-reach} to ${reach - 1}`);
    return c.constant(c.tape.type(node), value);
  }

  /** A texel has the precision of its texture. */
  finish(op: Op, type: Type, operands: Node[], immediate = 0): Node {
    const { c, texture } = this;
    return c.tape.setPrecision(c.add(op, type, [texture, ...operands], immediate), c.tape.precision(texture));
  }

  count(op: Op, type: Type, operands: Node[] = []): Node {
    return this.c.tape.setPrecision(this.finish(op, type, operands), Precision.High);
  }
}

export function callTexture(c: Checker, name: string, args: Node[]): Node {
  const info = c.types.textureOf(c.tape.type(args[0] ?? NONE));
  if (!info)
    return c.fail(
      'no-overload',
      `the first argument of '${name}' must be ${name.startsWith('image') ? 'an image' : 'a sampler'}`,
    );
  const call = new TextureCall(c, name, args, info);
  if (call.says('Size')) return size(call);
  if (call.says('Samples') || call.says('Levels')) {
    call.match(call.isMultisampled === call.says('Samples'), [[]]);
    return convert(c, call.count(call.isMultisampled ? Op.TextureNumSamples : Op.TextureNumLevels, Type.U32), Type.I32);
  }
  if (call.says('Fetch') || call.says('image')) return access(call);
  if (!(info.flags & TextureFlag.Combined) || call.isMultisampled) call.match(false, []);
  return call.says('Gather') ? gather(call) : sample(call);
}

function size(call: TextureCall): Node {
  const { c } = call;
  const level = call.match(true, [call.isImage || call.isMultisampled ? [] : [Type.I32]]);
  const axes = call.isCube ? 2 : call.axes;
  const extent = call.count(Op.TextureDimensions, vectorOf(Type.U32, axes), level);
  if (!call.isArrayed) return convert(c, extent, Type.I32);
  const layers = call.count(Op.TextureNumLayers, Type.U32);
  return convert(c, c.add(Op.Construct, vectorOf(Type.U32, axes + 1), [extent, layers]), Type.I32);
}

/** `texelFetch`, `imageLoad` and `imageStore`. */
function access(call: TextureCall): Node {
  const { c, info } = call;
  const texel = vectorOf(info.element, 4);
  if (call.isImage && call.isCube) c.fail('unsupported', 'the texels of a cube image are not supported');
  const types = [integers(call.size)];
  if (!call.isImage || call.isMultisampled) types.push(Type.I32);
  if (call.says('Offset')) types.push(integers(call.axes));
  if (call.says('Store')) types.push(texel);
  const [position, ...rest] = call.match(
    !call.isCube && !call.isShadow && !(call.isMultisampled && call.says('Offset')),
    [types],
  );
  const place = call.split(position);
  if (call.says('Offset'))
    place[0] = c.add(Op.Add, integers(call.axes), [place[0], call.offset(rest.splice(-1)[0], 8)]);
  if (!(info.access & (call.says('Store') ? Access.Write : Access.Read)))
    c.fail('invalid-qualifier', `this image is ${info.access === Access.Read ? 'readonly' : 'writeonly'}`);
  return call.finish(call.says('Store') ? Op.TextureStore : Op.TextureLoad, call.says('Store') ? Type.Void : texel, [
    ...place,
    ...rest,
  ]);
}

function gather(call: TextureCall): Node {
  const { c, isShadow } = call;
  const types = [floats(call.size)];
  if (isShadow) types.push(Type.F32);
  if (call.says('Offset')) types.push(call.says('Offsets') ? c.types.array(integers(2), 4) : integers(2));
  const suits = call.info.dimension === Dimension.D2 || (call.isCube && !call.says('Offset'));
  const [position, ...rest] = call.match(suits, isShadow ? [types] : [types, [...types, Type.I32]]);
  const component = rest.length === types.length ? constantInteger(c, rest.splice(-1)[0], 'the component') : 0;
  if (component >>> 0 > 3) c.fail('invalid-index', 'the component must be from 0 to 3');
  const [offsets] = call.says('Offset') ? rest.splice(-1) : [];
  const operands = [call.sampler, ...call.split(position), ...rest];
  const op = isShadow ? Op.TextureGatherCompare : Op.TextureGather;
  const type = vectorOf(call.info.element, 4);
  const gatherAt = (offset: Node) =>
    call.finish(op, type, offset ? [...operands, call.offset(offset, 32)] : operands, component);
  if (!call.says('Offsets')) return gatherAt(offsets);
  // Each offset gives one texel: the last of its own four.
  return c.add(
    Op.Construct,
    type,
    range(4).map((i) => extract(c, gatherAt(extract(c, offsets, i)), 3)),
  );
}

function sample(call: TextureCall): Node {
  const { c, isShadow } = call;
  const [position, ...rest] = sampleArguments(call);
  const width = lanesOf(c.tape.type(position));
  // A shadow's reference is the third component at the earliest, and a fifth is an argument of its own.
  const referenceAt = Math.max(call.size, 2);
  const divisor = call.says('Proj') ? extract(c, position, width - 1) : NONE;
  const project = (value: Node) => (divisor ? c.add(Op.Div, c.tape.type(value), [value, divisor]) : value);
  const place = call.split(position).map(project);
  if (isShadow) place.push(referenceAt < 4 ? project(extract(c, position, referenceAt)) : rest.splice(0, 1)[0]);
  const offset = call.says('Offset')
    ? [call.offset(rest.splice(call.says('Grad') ? 2 : +call.says('Lod'), 1)[0], 8)]
    : [];

  let op: Op;
  if (call.says('Grad')) op = isShadow ? Op.TextureSampleCompareGrad : Op.TextureSampleGrad;
  else if (call.says('Lod') || c.stage !== Stage.Fragment) {
    rest[0] ??= c.constant(Type.F32, 0);
    op = !isShadow
      ? Op.TextureSampleLevel
      : c.tape.folded(rest[0]) === 0
        ? Op.TextureSampleCompareLevel
        : Op.TextureSampleCompareLod;
    if (op === Op.TextureSampleCompareLevel) rest.pop();
  } else if (rest.length > 0) op = isShadow ? Op.TextureSampleCompareBias : Op.TextureSampleBias;
  else op = isShadow ? Op.TextureSampleCompare : Op.TextureSample;
  return call.finish(op, isShadow ? Type.F32 : vectorOf(call.info.element, 4), [
    call.sampler,
    ...place,
    ...rest,
    ...offset,
  ]);
}

function sampleArguments(call: TextureCall): Node[] {
  const { c, name, isShadow, isCube, axes, size } = call;
  if (call.says('EXT')) c.needExtension('GL_EXT_shader_texture_lod', `'${name}'`);
  if (call.says('LodEXT')) c.needFragment(`'${name}'`);
  if (c.version === 100 && name.endsWith('Lod') && c.stage !== Stage.Vertex)
    c.error('wrong-stage', `'${name}' is only for vertex shaders`);

  const isLayeredShadow = isShadow && call.isArrayed && axes > 1;
  const isUnsuited =
    (c.version === 100 && call.says('Cube') !== isCube) ||
    (call.says('Proj') && (isCube || call.isArrayed)) ||
    (call.says('Offset') && isCube) ||
    (call.says('Lod') && isShadow && size > 2) ||
    (name === 'textureOffset' && isLayeredShadow && c.dialect.es);
  const width = isShadow ? Math.max(size, 2) + 1 : size;
  const rest = width > 4 ? [Type.F32] : [];
  if (call.says('Lod')) rest.push(Type.F32);
  if (call.says('Grad')) rest.push(floats(axes), floats(axes));
  if (call.says('Offset')) rest.push(integers(axes));
  const widths = !call.says('Proj') ? [Math.min(width, 4)] : width === 3 ? [4] : [width + 1, 4];
  const lists = widths.map((lanes) => [floats(lanes), ...rest]);
  const takesBias = c.stage === Stage.Fragment && !call.says('Lod') && !call.says('Grad') && !isLayeredShadow;
  return call.match(!isUnsuited, takesBias ? [...lists, ...lists.map((list) => [...list, Type.F32])] : lists);
}
