// What one pass that lowers an entry point leaves for a later one.
import { forgetLayouts } from './layout';
import { Resources } from './resources';

@unmanaged
export class Lowering {
  resources!: Resources;
  writesBuffers!: bool;
}

export const lowering: Lowering = changetype<Lowering>(memory.data(offsetof<Lowering>()));

export function startLowering(): void {
  lowering.resources = Resources.create();
  forgetLayouts();
}
