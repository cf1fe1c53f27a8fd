// With `GL_EXT_draw_buffers` enabled, `gl_FragColor` goes to every target (WEBGL_draw_buffers, "Overview"). Other APIs
// need an output for each.

import { clearAttribute, declares, NO_ATTRIBUTES, withAttribute } from '../ir/attributes';
import { loaded, storeTo } from '../ir/builder';
import { addGlobal, listedIn } from '../ir/entry-points';
import { NONE, previous, typeOf } from '../ir/nodes';
import { Attribute } from '../shared/attributes';
import { Space } from '../shared/types';
import { draft } from '../support/names';
import { atEndOf } from './entry-code';

/** As many as WebGPU has by default. A pipeline need not have a target for each output. */
const TARGETS = 8;

export function broadcastColour(): bool {
  const entry = previous(NONE);
  const outputs = listedIn(entry, Space.Output);
  for (let i = 0; i < outputs.length; i++) {
    const colour = outputs[i];
    if (!declares(colour, Attribute.AllTargets)) continue;
    clearAttribute(colour, Attribute.AllTargets);
    atEndOf(entry);
    const value = loaded(colour);
    for (let location = 1; location < TARGETS; location++) {
      const name = draft().text('fragColor').number(location).intern();
      storeTo(
        addGlobal(entry, typeOf(colour), name, withAttribute(NO_ATTRIBUTES, Attribute.Location, location)),
        value,
      );
    }
    return true;
  }
  return false;
}
