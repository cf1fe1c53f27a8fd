// What one pass that lowers an entry point leaves for a later one.
import { Node } from '../../ir/nodes';
import { forgetLayouts } from './layout';
import { Resources } from './resources';

@unmanaged
export class Lowering {
  resources!: Resources;
  writesBuffers!: bool;
  /** The functions of ray queries are added after it. */
  lastOwnNode!: Node;
}

export const lowering: Lowering = changetype<Lowering>(memory.data(offsetof<Lowering>()));

export function startLowering(): void {
  lowering.resources = Resources.create();
  forgetLayouts();
}
