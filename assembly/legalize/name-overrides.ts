// WGSL knows an override by its ID or else by its name. One that has an ID only for SPIR-V's sake loses it again, and one
// whose name WGSL keeps for itself gives that up and goes by its ID.
import { nextOverride } from '../analysis/overrides';
import { clearAttribute, declared, declares } from '../ir/attributes';
import { NONE, nameOf, setName } from '../ir/nodes';
import { Attribute } from '../shared/attributes';
import { Given } from '../shared/settings';
import { draft } from '../support/names';
import { givenFor } from '../support/settings';

export function nameOverrides(): bool {
  let progress = false;
  for (let node = nextOverride(NONE); node !== NONE; node = nextOverride(node)) {
    const isReserved = givenFor(Given.Reserved, nameOf(node)) > 0;
    if (!isReserved && !declares(node, Attribute.ByName)) continue;
    if (isReserved) setName(node, draft().name(nameOf(node)).text('_').number(declared(node, Attribute.Id)).intern());
    else clearAttribute(node, Attribute.Id);
    clearAttribute(node, Attribute.ByName);
    progress = true;
  }
  return progress;
}
