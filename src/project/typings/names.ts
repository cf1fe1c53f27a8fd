// The names in a shader's module and its declaration.

/** The other types that a declaration names. */
const TAKEN = `ArrayBuffer ArrayBufferLike ArrayBufferView Float32Array Float64Array Int32Array Uint32Array Partial
Overrides Fixed Bytes`.split(/\s+/);

/** Hands out each name once. */
export class Namer {
  private readonly taken = new Set(TAKEN);

  fresh(wanted: string): string {
    let name = wanted.replace(/[^\p{XID_Continue}]/gu, '_').replace(/^(?![_\p{XID_Start}])/u, '_');
    while (this.taken.has(name)) name += '_';
    this.taken.add(name);
    return name;
  }
}

/** `light_data` becomes `LightData`. */
export const capitalised = (name: string): string =>
  name.replace(/(?:^_*|_+)(\p{L})/gu, (_, letter) => letter.toUpperCase());

const isPlain = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name) && name !== '__proto__';

/** In an object or an interface. */
export const keyOf = (name: string): string => (isPlain(name) ? name : `[${JSON.stringify(name)}]`);

export const accessOf = (name: string): string => (isPlain(name) ? `.${name}` : `[${JSON.stringify(name)}]`);

/** A member of `value`. One called `toString` or the like is missing unless the value has it of its own. */
export const memberOf = (name: string): string =>
  name in Object.prototype
    ? `(Object.hasOwn(value, ${JSON.stringify(name)}) ? value${accessOf(name)} : undefined)`
    : `value${accessOf(name)}`;

/** Plain data, as a value or as the type that only it has. */
export function spelled(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spelled).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return entries.length === 0
    ? '{}'
    : `{ ${entries.map(([name, entry]) => `${keyOf(name)}: ${spelled(entry)}`).join(', ')} }`;
}
