/** A line of a stats file. */
export const line = (file, fields) =>
  `${JSON.stringify({ version: 1, file, entry: 'main', stage: 'fragment', gpu: 'navi21', wave_size: 64, ...fields })}\n`;

export const failure = (file) => line(file, { entry: undefined, stage: undefined, error: 'no good' });
