declare module 'core.wasm' {
  /** The built core, in base64. */
  const base64: string;
  export default base64;
}
