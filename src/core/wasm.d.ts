declare module '*.wasm' {
  /** The file of that name in `build/`, as text for `bytesOf`. */
  const text: string;
  export default text;
}
