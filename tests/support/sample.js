/** Of cases that are slow and alike, the first. SINTER_ALL takes them all. */
export const firstOf = (cases) => (process.env.SINTER_ALL ? cases : cases.slice(0, 1));
