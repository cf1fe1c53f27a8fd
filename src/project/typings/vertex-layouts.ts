import type { EntryPointInfo } from '../../entries';
import { bytesOf, numbersOf } from './numbers';

const FORMATS: Record<string, string> = {
  f32: 'float32',
  f16: 'float16',
  i32: 'sint32',
  u32: 'uint32',
  bool: 'uint32',
};

export interface Attribute {
  shaderLocation: number;
  format: string;
  size: number;
}

/** By name, in the order of their locations. Nothing if WebGPU has no such inputs, as for those that WebGL's linker places. */
export function attributesOf({ inputs }: EntryPointInfo): Record<string, Attribute> | undefined {
  const located = inputs.filter(({ locationType }) => locationType === 'location');
  const isPlain = located.every(
    ({ location, type }) =>
      location !== -1 &&
      !type.members &&
      !type.format &&
      numbersOf(type).columns === 1 &&
      numbersOf(type).scalar in FORMATS,
  );
  if (!isPlain) return undefined;
  const attributes: Record<string, Attribute> = Object.create(null);
  for (const { name, type, location } of located.toSorted((a, b) => Number(a.location) - Number(b.location))) {
    const { scalar, rows } = numbersOf(type);
    // WebGPU, "Vertex Formats": there is no float16x3.
    const lanes = scalar === 'f16' && rows === 3 ? 4 : rows;
    const format = FORMATS[scalar] + (lanes > 1 ? `x${lanes}` : '');
    // Two structs may each have a member of one name. Each attribute takes whole words, as the stride must.
    const size = 4 * Math.ceil((bytesOf(scalar) * lanes) / 4);
    attributes[name in attributes ? `${name}_${location}` : name] = { shaderLocation: Number(location), format, size };
  }
  return attributes;
}

/** The function that a module exports. `ATTRIBUTES` has the result of `attributesOf` for each entry point. */
export const VERTEX_LAYOUT = `export function vertexLayout(entryPoint, names = Object.keys(ATTRIBUTES[entryPoint]), stepMode = "vertex") {
  let arrayStride = 0;
  const attributes = names.map((name) => {
    const { shaderLocation, format, size } = given(ATTRIBUTES[entryPoint][name], name);
    arrayStride += size;
    return { shaderLocation, format, offset: arrayStride - size };
  });
  return { arrayStride, stepMode, attributes };
}
`;
