export const floatToBits = (value: number): number => new Int32Array(Float32Array.of(value).buffer)[0];

export const packSwizzle = (components: readonly number[]): number =>
  components.reduce((packed, component, lane) => packed | (component << (2 * lane)), 0);
