import { nextAtModuleLevel } from '../ir/control-flow';
import { removeRange } from '../ir/edit';
import { NONE, next, opOf } from '../ir/nodes';
import { Op } from '../shared/ops';
import { Setting } from '../shared/settings';
import { setting } from '../support/settings';

/** Of two linked stages, which stand one after the other and each end with an entry point, removes the one not wanted. */
export function keepStage(): bool {
  let boundary = next(NONE);
  while (opOf(boundary) !== Op.EntryPoint) boundary = nextAtModuleLevel(boundary);
  if (setting(Setting.Stage) === 0) removeRange(next(boundary), NONE);
  else removeRange(next(NONE), next(boundary));
  return true;
}
