// The shared enums are `const`, so that the compiler inlines them and a switch becomes a jump table.
// Their objects are emitted all the same, and this is the one place that reads names from them.
import * as attributes from '../../assembly/shared/attributes';
import * as ops from '../../assembly/shared/ops';
import * as types from '../../assembly/shared/types';

type Enums = Record<string, Record<number, string>>;

/** The names of an enum's members, indexed by value. */
function namesOf(members: Record<number, string>, spell: (name: string) => string): readonly string[] {
  const names: string[] = [];
  for (const [value, name] of Object.entries(members)) if (typeof name === 'string') names[+value] = spell(name);
  return names;
}

const lowerCase = (name: string): string => name.toLowerCase();
const camelCase = (name: string): string => name[0].toLowerCase() + name.slice(1);
const snakeCase = (name: string): string => lowerCase(name.replace(/\B[A-Z]/g, '_$&'));

/** Where an opcode is a WGSL builtin, this is the builtin's name. */
export const OP_NAMES = namesOf((ops as unknown as Enums).Op, camelCase);
export const SPACE_NAMES = namesOf((types as unknown as Enums).Space, lowerCase);
export const ACCESS_NAMES = namesOf((types as unknown as Enums).Access, snakeCase);
export const TEXEL_FORMAT_NAMES = namesOf((types as unknown as Enums).TexelFormat, lowerCase);
export const STAGE_NAMES = namesOf((attributes as unknown as Enums).Stage, lowerCase);
export const BUILTIN_NAMES = namesOf((attributes as unknown as Enums).Builtin, snakeCase);
export const INTERPOLATION_NAMES = namesOf((attributes as unknown as Enums).Interpolation, lowerCase);
export const SAMPLING_NAMES = namesOf((attributes as unknown as Enums).Sampling, lowerCase);
export const DEPTH_MODE_NAMES = namesOf((attributes as unknown as Enums).DepthMode, lowerCase);
