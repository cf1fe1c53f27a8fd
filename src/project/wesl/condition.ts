/** An `@if` or `@elif`, whose brackets nest up to three deep. */
export const CONDITION = `@(?:el)?if\\s*\\((${[1, 2, 3].reduce((inner) => `(?:[^()]|\\(${inner}\\))*`, '[^()]*')})\\)`;
