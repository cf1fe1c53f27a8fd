export const floatToBits = (value: number): number => new Int32Array(Float32Array.of(value).buffer)[0];
