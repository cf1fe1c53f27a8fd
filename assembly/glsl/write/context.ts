// What the parts of the writer share: the stage, and the extensions that the text has come to rely on.

import { isVertexShader } from '../../analysis/glsl-interface';
import { Condition } from '../../shared/glsl-request';

/** A bit for each `Condition` that holds. */
let conditions = 0;

export function resetContext(): void {
  conditions = 1 << Condition.Always;
  if (isVertexShader()) satisfy(Condition.InVertexStage);
}

export function satisfy(condition: Condition): void {
  conditions |= 1 << condition;
}

export function isSatisfied(condition: Condition): bool {
  return (conditions & (1 << condition)) !== 0;
}

export function isVertex(): bool {
  return isSatisfied(Condition.InVertexStage);
}
