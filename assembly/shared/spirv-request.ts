// What the SPIR-V writer has to know that only the host does. `requestSpirv` gives these words, the host fills them
// in, and `writeSpirv` reads them.

export const enum SpirvRequest {
  /** 1 if the source is SPIR-V too. The output then asks for the source's capabilities, and no others. */
  KeepsCapabilities,
  CapabilityCount,
  ExtensionCount,
  /** The capabilities, and then the `Name` of each extension. */
  Needs,
  /**
   * With `Setting.Debug`, three words follow for each instruction that has a span. The first holds the span, and the
   * host overwrites them with its line, its column and the `Name` of its file.
   */
  Places = Needs + 256,
}

export const PLACE_WORDS = 3;
