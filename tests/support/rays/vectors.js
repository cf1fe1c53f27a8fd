// Vectors of three numbers, and transforms of three rows of four.
export const AXES = [0, 1, 2];

export const minus = (a, b) => AXES.map((i) => a[i] - b[i]);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => AXES.map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

export const turned = (rows, vector) => rows.map((row) => dot(row, vector));
export const moved = (rows, point) => rows.map((row) => dot(row, point) + row[3]);

export function inverseOf(rows) {
  const columns = AXES.map((i) => cross(rows[(i + 1) % 3], rows[(i + 2) % 3]));
  const linear = AXES.map((i) => columns.map((column) => column[i] / dot(rows[0], columns[0])));
  const shift = rows.map((row) => row[3]);
  return linear.map((row) => [...row, -dot(row, shift)]);
}

/** The lowest and the highest corner of the box around some points. */
export const boundsOf = (points) =>
  [Math.min, Math.max].map((extreme) => AXES.map((i) => extreme(...points.map((point) => point[i]))));

/** How far along a ray it enters a box, or undefined if it does not within `reach`. */
export function entryTo([low, high], origin, inverse, reach) {
  const ends = AXES.map((i) => [low, high].map((corner) => (corner[i] - origin[i]) * inverse[i]));
  const entry = Math.max(0, ...ends.map((pair) => Math.min(...pair)));
  return entry <= Math.min(reach, ...ends.map((pair) => Math.max(...pair))) ? entry : undefined;
}
