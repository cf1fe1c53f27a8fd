// Types, and the precision qualifiers that go with them where something is declared.

import {
  columnsOf,
  Dimension,
  isMatrix,
  isScalar,
  Kind,
  lanesOf,
  scalarOf,
  TextureFlag,
  Type,
} from '../../../assembly/shared/types';
import { mapped } from '../../ir/lists';
import type { Module } from '../../ir/module';
import type { ArrayType, StructType, TextureType } from '../../ir/types';
import { Precision } from '../../legalize/glsl-output/precision';
import { Inexpressible } from '../../legalize/rewriter';
import { Identifier, type Output } from '../../text/output';

const SCALARS = ['void', 'bool', 'int', 'uint', 'float'];
const PREFIXES = ['', 'b', 'i', 'u', ''];
const QUALIFIERS = ['', 'lowp ', 'mediump ', 'highp '];

/** The one member of the struct that stands for an array inside an array, which GLSL ES lacks. */
export const INNER_ARRAY = 'e';

export interface Struct {
  /** A struct, or an array inside an array. */
  type: Type;
  identifier: Identifier;
  members: Identifier[];
  /** Whether the text names it, and so has to declare it. */
  isNeeded: boolean;
}

export class TypeWriter {
  /** Where the construct that is being written stands in the source. */
  span = 0;
  /** What only literals feed has no precision in the source, and is declared with this. */
  highest = Precision.High;
  /** By the first type of each spelling: a struct has a type for each layout that it is used with. */
  readonly structs: (Struct | undefined)[] = [];
  private readonly firstTypes = new Map<string, Type>();
  private readonly spelledAs: Type[] = [];
  /** For each type that a `precision` statement can name: by precision, the pieces that declare something of it. */
  private readonly qualified = new Map<string, number[][]>();

  constructor(
    private readonly module: Module,
    private readonly out: Output,
  ) {
    module.types.rows.forEach((row, i) => {
      if (row.kind !== Kind.Struct && row.kind !== Kind.Array) return;
      const type = Type.FirstInTable + i;
      const spelling = this.spellingOf(row);
      if (!this.firstTypes.has(spelling)) this.firstTypes.set(spelling, type);
      this.spelledAs[type] = this.firstTypes.get(spelling) as Type;
    });
  }

  refuse(what: string): never {
    throw new Inexpressible(this.span, `GLSL ES has no ${what}`);
  }

  structOf(anyLayout: Type): Struct {
    const type = this.spelledAs[anyLayout] ?? anyLayout;
    const info = this.module.types.get(type);
    this.structs[type] ??= {
      type,
      identifier: new Identifier(info.kind === Kind.Struct ? info.name || 'Struct' : 'Row'),
      members: info.kind === Kind.Struct ? mapped(info.members, ({ name }) => new Identifier(name)) : [],
      isNeeded: false,
    };
    return this.structs[type];
  }

  isArray(type: Type): boolean {
    return this.module.types.get(type).kind === Kind.Array;
  }

  /** Whether the type is of this kind, or has a part that is. */
  holds(type: Type, kind: Kind): boolean {
    const info = this.module.types.get(type);
    if (info.kind === kind) return true;
    if (info.kind === Kind.Array) return this.holds(info.element, kind);
    return info.kind === Kind.Struct && info.members.some((member) => this.holds(member.type, kind));
  }

  /** As a constructor. An array's arguments give its length. */
  write(type: Type): void {
    const isArray = this.isArray(type);
    this.element(isArray ? this.module.types.elementOf(type) : type);
    if (isArray) this.out.text('[]');
  }

  /** An array's element, or any type but an array. */
  element(type: Type): void {
    if (!this.isStruct(type)) {
      this.out.text(this.nameOf(type));
      return;
    }
    const struct = this.structOf(type);
    struct.isNeeded = true;
    this.out.mention(struct.identifier);
  }

  /**
   * What precedes a declared name. Returns the piece, if one holds it all, and otherwise 0.
   * `length` puts an array's length here, as a function's result has it.
   */
  head(prefix: string, type: Type, precision: Precision, length = false): number {
    const { out } = this;
    const element = this.isArray(type) ? this.module.types.elementOf(type) : type;
    const suffix = `${length ? this.lengthOf(type) : ''} `;
    if (this.isStruct(element)) {
      if (prefix) out.text(prefix);
      this.element(element);
      out.text(suffix);
      return 0;
    }
    const name = this.nameOf(element);
    if (scalarOf(element) <= Type.Bool && element < Type.FirstInTable) return out.text(prefix + name + suffix);
    const family = element >= Type.FirstInTable ? name : scalarOf(element) === Type.F32 ? 'float' : 'int';
    if (!this.qualified.has(family)) this.qualified.set(family, [[], [], [], []]);
    const declared = Math.min(precision, this.highest);
    const piece = out.text(prefix + QUALIFIERS[declared] + name + suffix);
    this.qualified.get(family)?.[declared].push(piece);
    return piece;
  }

  /** What follows a declared name. */
  lengthOf(type: Type): string {
    const info = this.module.types.get(type);
    if (info.kind !== Kind.Array) return '';
    return `[${info.length || this.refuse('arrays whose length is not a constant')}]`;
  }

  /** Writes the `precision` statements that pay, and takes out the qualifiers that they make needless. */
  chooseDefaults(isVertex: boolean): void {
    const { out } = this;
    for (const [family, pieces] of this.qualified) {
      const isNumber = family === 'float' || family === 'int';
      let given = family === 'sampler2D' || family === 'samplerCube' ? Precision.Low : Precision.None;
      if (isNumber) given = isVertex ? Precision.High : family === 'int' ? Precision.Medium : Precision.None;
      const statement = (precision: Precision): string =>
        precision === given ? '' : `precision ${QUALIFIERS[precision]}${family};`;
      const saving = (precision: Precision): number =>
        pieces[precision].length * QUALIFIERS[precision].length -
        (isNumber && !out.compact ? 0 : statement(precision).length);
      // Literals that nothing else gives a precision take the default, so floats always get one, and never `lowp`.
      let best = given || (isNumber ? this.highest : Precision.None);
      for (let precision = isNumber ? Precision.Medium : Precision.Low; precision <= Precision.High; precision++) {
        if (saving(precision) > saving(best)) best = precision;
      }
      for (const piece of pieces[best]) out.pieces[piece] = out.pieces[piece].replace(QUALIFIERS[best], '');
      if (best === given) continue;
      out.line();
      out.text(statement(best));
    }
  }

  private isStruct(element: Type): boolean {
    const { kind } = this.module.types.get(element);
    return kind === Kind.Struct || kind === Kind.Array;
  }

  private spellingOf(row: StructType | ArrayType): string {
    const first = (type: Type): Type => this.spelledAs[type] ?? type;
    if (row.kind === Kind.Array) return `${first(row.element)}[${row.length}]`;
    return `${row.name} ${row.members.map(({ name, type, attributes }) => `${name} ${first(type)} ${attributes.precision}`)}`;
  }

  private nameOf(type: Type): string {
    const info = this.module.types.get(type);
    if (info.kind === Kind.Texture) return this.samplerName(info);
    if (info.kind !== Kind.Basic) this.refuse(info.kind === Kind.Sampler ? 'separate samplers' : 'atomics');
    if (scalarOf(type) === Type.F16) this.refuse('f16');
    if (type === Type.Void || isScalar(type)) return SCALARS[type];
    const rows = lanesOf(type);
    if (!isMatrix(type)) return `${PREFIXES[scalarOf(type)]}vec${rows}`;
    return columnsOf(type) === rows ? `mat${rows}` : `mat${columnsOf(type)}x${rows}`;
  }

  private samplerName({ element, dimension, flags }: TextureType): string {
    if (flags & TextureFlag.Storage) this.refuse('storage textures');
    if (flags & TextureFlag.Multisampled) this.refuse('multisampled textures');
    if (!(flags & TextureFlag.Combined)) this.refuse('textures without a sampler');
    if (dimension === Dimension.D1) this.refuse('1D textures');
    if (flags & TextureFlag.Arrayed && dimension !== Dimension.D2) this.refuse('arrays of cube maps');
    const shape = ['', '2D', '3D', 'Cube'][dimension] + (flags & TextureFlag.Arrayed ? 'Array' : '');
    return `${PREFIXES[element]}sampler${shape}${flags & TextureFlag.Depth ? 'Shadow' : ''}`;
  }
}
