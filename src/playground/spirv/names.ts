// Names for IDs: the module's own, or else what a type, a constant or a builtin is.
import { Decoration, Spv } from '../../../assembly/shared/spirv-grammar';
import { stringAt } from '../../spirv/words';
import { rowIn } from './grammar';
import type { Instruction } from './instructions';
import { type NumberType, spellNumber } from './numbers';

/** Types nest, and so would their names without end. */
const MAX_LENGTH = 64;

export class Names {
  readonly numberTypes = new Map<number, NumberType>();
  private readonly names = new Map<number, string>();
  private readonly taken = new Set<string>();

  constructor(instructions: Instruction[]) {
    for (const instruction of instructions) this.learn(instruction);
  }

  of(id: number): string {
    return this.names.get(id) ?? `${id}`;
  }

  private give(id: number, wish: string): void {
    if (this.names.has(id) || wish === '') return;
    // glslang adds the parameters' types to a function's name. A leading digit could clash with an ID that has no name.
    let name = wish
      .replace(/\(.*/s, '')
      .slice(0, MAX_LENGTH)
      .replace(/\W/g, '_')
      .replace(/^(?=\d|$)/, '_');
    while (this.taken.has(name)) name += `_${id}`;
    this.taken.add(name);
    this.names.set(id, name);
  }

  private learn({ opcode, words }: Instruction): void {
    const [, first, second, third] = words;
    if (opcode === Spv.Name) this.give(first, stringAt(words, 2, words.length));
    else if (opcode === Spv.EntryPoint) this.give(second, stringAt(words, 3, words.length));
    else if (opcode === Spv.Decorate && second === Decoration.BuiltIn)
      this.give(first, rowIn('BuiltIn', third)?.name ?? '');
    else if (opcode === Spv.ConstantTrue || opcode === Spv.ConstantFalse)
      this.give(second, `${opcode === Spv.ConstantTrue}`);
    else if (opcode === Spv.ConstantNull) this.give(second, `${this.of(first)}_null`);
    else if (opcode === Spv.Constant) {
      const type = this.numberTypes.get(first);
      if (!type || words.length < 4) return;
      this.give(second, `${this.of(first)}_${spellNumber(words.subarray(3), type).replace(/^-/, 'n')}`);
    } else this.give(first, this.describeType(opcode, words));
  }

  /** Much as `spirv-dis` names it, which is what readers of SPIR-V are used to. Empty for any other instruction. */
  private describeType(opcode: number, [, id, first, second]: Uint32Array): string {
    switch (opcode) {
      case Spv.TypeVoid:
        return 'void';
      case Spv.TypeBool:
        return 'bool';
      case Spv.TypeInt:
      case Spv.TypeFloat: {
        const kind = opcode === Spv.TypeInt ? (second ? 'int' : 'uint') : second === undefined ? 'float' : 'encoded';
        this.numberTypes.set(id, { kind, bits: first ?? 32 });
        return first === 32 ? kind : `${kind}${first}`;
      }
      case Spv.TypeVector:
        return `v${second}${this.of(first)}`;
      case Spv.TypeMatrix:
        return `mat${second}${this.of(first)}`;
      case Spv.TypeArray:
        return `_arr_${this.of(first)}_${this.of(second)}`;
      case Spv.TypeRuntimeArray:
        return `_runtimearr_${this.of(first)}`;
      case Spv.TypePointer:
        return `_ptr_${rowIn('StorageClass', first)?.name}_${this.of(second)}`;
      case Spv.TypeStruct:
        return `_struct_${id}`;
      default:
        return '';
    }
  }
}
