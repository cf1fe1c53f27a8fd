// Makes one text of two, with a conditional wherever they differ.
import { joined, type Passage } from './passage';

/** How many passages the search for common text looks ahead. It takes time in the square of this. */
const REACH = 400;

/** Each passage is whole tokens or whole directives. Common text shorter than `shortest` is not worth a conditional. */
export function merge(macro: string, on: Passage[], off: Passage[], shortest: number): Passage[] {
  const isSame = (i: number, j: number): boolean => on[i]?.text === off[j]?.text;
  const rejoins = (i: number, j: number): boolean => {
    if (i > on.length || j > off.length) return false;
    for (let length = 0; length < shortest && (i < on.length || j < off.length); length += on[i++].text.length) {
      if (!isSame(i, j++)) return false;
    }
    return true;
  };
  const nextCommon = (i: number, j: number): number[] => {
    for (let distance = 1; distance < REACH; distance++) {
      for (let step = 0; step <= distance; step++) {
        if (rejoins(i + step, j + distance - step)) return [i + step, j + distance - step];
      }
    }
    return [on.length, off.length];
  };

  const merged: Passage[] = [];
  for (let i = 0, j = 0; i < on.length || j < off.length; ) {
    if (isSame(i, j)) {
      merged.push(on[i++]);
      j++;
      continue;
    }
    const [onEnd, offEnd] = nextCommon(i, j);
    merged.push(conditional(macro, joined(on.slice(i, onEnd)), joined(off.slice(j, offEnd))));
    [i, j] = [onEnd, offEnd];
  }
  return merged;
}

function conditional(macro: string, on: Passage, off: Passage): Passage {
  const arms = !on.text ? [off] : !off.text ? [on] : [on, '#else\n', off];
  return joined([`#if${on.text ? '' : 'n'}def ${macro}\n`, ...arms, '#endif\n']);
}
