/** The exit status. The worst of a run's files counts. */
export const enum Status {
  Success,
  BadShader,
  WrongCall,
}

/** A fault in the command line, or in the files that it names. */
export class CallError extends Error {}
