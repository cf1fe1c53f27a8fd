// WebGL's outputs start at zero (WebGL 1.0, "Initial values for GLSL local and global variables"), and Vulkan's are
// undefined. So each is set to zero first, but for the builtins whose mere writing would count.

import { pointeeOf } from '../analysis/memory';
import { declares } from '../ir/attributes';
import { storeTo } from '../ir/builder';
import { zeroOf } from '../ir/constants';
import { listedIn, nextEntryPoint } from '../ir/entry-points';
import { NONE, Node } from '../ir/nodes';
import { Attribute, Builtin } from '../shared/attributes';
import { Space } from '../shared/types';
import { atStartOf } from './entry-code';
import { builtinOf, NO_BUILTIN } from './stage-variables';

export function clearOutputs(): bool {
  let progress = false;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const outputs = listedIn(entry, Space.Output);
    // Backwards, since each goes to the very start.
    for (let i = outputs.length - 1; i >= 0; i--) {
      if (!needsClearing(outputs[i])) continue;
      atStartOf(entry);
      storeTo(outputs[i], zeroOf(pointeeOf(outputs[i])));
      progress = true;
    }
  }
  return progress;
}

function needsClearing(output: Node): bool {
  const builtin = builtinOf(output);
  if (declares(output, Attribute.Parameter)) return false;
  return builtin === NO_BUILTIN || builtin === Builtin.Position || builtin === Builtin.FragColor;
}
