// The state as the fragment of an address: JSON, deflated, in base64.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { fromUint8Array, toUint8Array } from 'js-base64';
import { type State, stateWith } from '../state';

const MAX_FRAGMENT_LENGTH = 2 ** 16;
const MAX_STATE_BYTES = 2 ** 20;

/** Undefined if the state is too large for a link. */
export function fragmentOf(state: State): string | undefined {
  const bytes = strToU8(JSON.stringify(state));
  if (bytes.length > MAX_STATE_BYTES) return undefined;
  const fragment = fromUint8Array(deflateSync(bytes), true);
  return fragment.length > MAX_FRAGMENT_LENGTH ? undefined : fragment;
}

/** Undefined if the fragment is damaged or too large. */
export function stateOf(fragment: string): State | undefined {
  if (fragment.length > MAX_FRAGMENT_LENGTH) return undefined;
  try {
    const bytes = inflateSync(toUint8Array(fragment), { out: new Uint8Array(MAX_STATE_BYTES) });
    return stateWith(JSON.parse(strFromU8(bytes)));
  } catch {
    return undefined;
  }
}
