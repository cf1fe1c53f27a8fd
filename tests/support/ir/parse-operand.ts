import {
  Access,
  Dimension,
  isVector,
  lanesOf,
  matrixOf,
  TexelFormat,
  TextureFlag,
  Type,
} from '../../../assembly/shared/types';
import { ACCESS_NAMES, SPACE_NAMES, TEXEL_FORMAT_NAMES } from '../../../src/ir/enum-names';
import { NO_NODE, type NodeId } from '../../../src/ir/node';
import { DIMENSION_NAMES, SCALAR_NAMES, SCALAR_SUFFIXES } from '../../../src/ir/type-names';
import { defaultAccess } from '../../../src/ir-text/spelling';
import { CodeBuilder } from './code-builder';
import type { Tokens } from './tokens';

const SHAPE = /^(?:vec|mat([2-4])x)([2-4])([iufh]?)$/;
const TEXTURE = /^texture_(storage_)?(depth_)?(multisampled_)?(1d|2d|3d|cube)(_array)?(_combined)?(_attachment)?$/;
const NUMBER = /^(-?)(0x[\da-f]+|\d.*?)([iufh]?)$/i;

/** Reads types and operands, each of which can hold the other. */
export class OperandParser {
  protected readonly builder = new CodeBuilder();
  protected readonly values = new Map<string, NodeId>();
  protected readonly structs = new Map<string, Type>();
  /** The token at which each struct and constant starts. */
  readonly hoistable: number[] = [];

  constructor(protected readonly tokens: Tokens) {}

  protected operand(): NodeId {
    const { tokens } = this;
    if (tokens.accept('_')) return NO_NODE;
    if (!/^[%@]/.test(tokens.peek())) {
      this.hoistable.push(tokens.position);
      return this.constant();
    }
    const label = tokens.next();
    return this.values.get(label) ?? tokens.fail(`${label} is not defined`);
  }

  protected constant(): NodeId {
    const { tokens, builder } = this;
    if (tokens.accept('true')) return builder.constant(Type.Bool, 1);
    if (tokens.accept('false')) return builder.constant(Type.Bool, 0);
    if (tokens.accept('undef')) return builder.undef(this.template(() => this.type()));
    const number = NUMBER.exec(tokens.peek());
    if (number) {
      tokens.next();
      const [, sign, digits, suffix] = number;
      const unsuffixed = /^\d+[.e]/i.test(digits) ? Type.F32 : Type.I32;
      return builder.constant(suffix ? SCALAR_SUFFIXES.indexOf(suffix) : unsuffixed, (sign ? -1 : 1) * Number(digits));
    }
    const type = this.type('an operand');
    tokens.expect('(');
    const elements = tokens.listUntil(')', () => this.constant());
    if (elements.length === 0) return builder.zero(type);
    const isSplat = elements.length === 1 && isVector(type);
    return builder.composite(type, isSplat ? new Array(lanesOf(type)).fill(elements[0]) : elements);
  }

  protected type(what = 'a type'): Type {
    const { tokens } = this;
    const { types } = this.builder;
    const name = tokens.next();
    if (SCALAR_NAMES.includes(name)) return SCALAR_NAMES.indexOf(name);
    if (name === 'array') return this.template(() => this.array());
    if (name === 'ptr') return this.template(() => this.pointer());
    if (name === 'atomic') return types.atomic(this.template(() => this.type()));
    if (name === 'sampler' || name === 'sampler_comparison') return types.sampler(name !== 'sampler');
    if (name.startsWith('texture_') && !this.structs.has(name)) return this.texture(name);
    const shape = SHAPE.exec(name);
    if (!shape) return this.structs.get(name) ?? tokens.reject(what);
    const [, columns = 1, rows, suffix] = shape;
    return matrixOf(suffix ? SCALAR_SUFFIXES.indexOf(suffix) : this.template(() => this.type()), +columns, +rows);
  }

  private template<T>(contents: () => T): T {
    this.tokens.expect('<');
    const result = contents();
    this.tokens.expect('>');
    return result;
  }

  private array(): Type {
    const { tokens } = this;
    const element = this.type();
    let length = 0;
    let lengthNode = NO_NODE;
    let stride: number | undefined;
    while (tokens.accept(',')) {
      if (tokens.accept('stride')) {
        tokens.expect('=');
        stride = tokens.integer();
      } else if (tokens.peek()[0] === '@') lengthNode = this.operand();
      else length = tokens.integer();
    }
    return this.builder.types.array(element, length, lengthNode, stride);
  }

  private pointer(): Type {
    const { tokens } = this;
    const space = tokens.oneOf(SPACE_NAMES, 'an address space');
    tokens.expect(',');
    const element = this.type();
    const access = tokens.accept(',') ? tokens.oneOf(ACCESS_NAMES, 'an access mode') : defaultAccess(space);
    return this.builder.types.pointer(element, space, access);
  }

  private texture(name: string): Type {
    const { tokens } = this;
    const { types } = this.builder;
    const texture = { element: Type.F32, format: TexelFormat.None, access: Access.Read };
    if (name === 'texture_external') {
      return types.texture({ ...texture, dimension: Dimension.D2, flags: TextureFlag.External });
    }
    const [, storage, depth, multisampled, dimension, arrayed, combined, attachment] =
      TEXTURE.exec(name) ?? tokens.reject('a texture type');
    if (storage) {
      this.template(() => {
        texture.format = tokens.oneOf(TEXEL_FORMAT_NAMES, 'a texel format');
        tokens.expect(',');
        texture.access = tokens.oneOf(ACCESS_NAMES, 'an access mode');
      });
      const format = TEXEL_FORMAT_NAMES[texture.format];
      if (format.endsWith('int')) texture.element = format.endsWith('uint') ? Type.U32 : Type.I32;
    } else if (!depth) texture.element = this.template(() => this.type());
    const flags =
      (storage ? TextureFlag.Storage : 0) |
      (depth ? TextureFlag.Depth : 0) |
      (multisampled ? TextureFlag.Multisampled : 0) |
      (arrayed ? TextureFlag.Arrayed : 0) |
      (combined ? TextureFlag.Combined : 0) |
      (attachment ? TextureFlag.Attachment : 0);
    return types.texture({ ...texture, dimension: DIMENSION_NAMES.indexOf(dimension), flags });
  }
}
