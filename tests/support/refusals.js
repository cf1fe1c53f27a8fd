import { expect } from 'vitest';

/** The first diagnostic of the `ShaderError` that `work` must throw, with the error's `stage`. */
export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    expect(error.name).toBe('ShaderError');
    return { stage: error.stage, ...error.diagnostics[0] };
  }
  expect.fail('it was not refused');
}
