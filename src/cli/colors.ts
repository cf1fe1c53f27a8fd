import picocolors from 'picocolors';

export type Colors = ReturnType<typeof picocolors.createColors>;

export const PLAIN: Colors = picocolors.createColors(false);
const PAINTED: Colors = picocolors.createColors(true);

export const colorsOf = (hasColors: boolean): Colors => (hasColors ? PAINTED : PLAIN);

/** Node's answer heeds `NO_COLOR` and `TERM`. */
export const showsColors = (stream: NodeJS.WriteStream): boolean => Boolean(stream.isTTY && stream.hasColors());
