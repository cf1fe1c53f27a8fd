export const WORKAROUNDS = ['vectorize-vector-scalar'] as const;

export type Workaround = (typeof WORKAROUNDS)[number];
