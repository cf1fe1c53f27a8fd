// Web storage, which may be full or forbidden, and may hold what another version wrote.
import * as v from 'valibot';

type Area = 'localStorage' | 'sessionStorage';

const PREFIX = 'sinter.';

export function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const read = <Schema extends v.GenericSchema>(area: Area, key: string, schema: Schema) =>
  attempt(() => v.parse(schema, JSON.parse(window[area].getItem(PREFIX + key) as string)));

/** Returns whether there was room. */
export const write = (area: Area, key: string, value: unknown): boolean =>
  attempt(() => {
    window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  }) ?? false;

export const remove = (area: Area, key: string): void => attempt(() => window[area].removeItem(PREFIX + key));

export const keysIn = (area: Area): string[] =>
  (attempt(() => Object.keys(window[area])) ?? []).flatMap((key) =>
    key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
  );

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export const newKey = (kind: string): string => `${kind}.${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
