// What goes between machine instructions once their order is final.
import { formClauses } from './clauses';
import { insertDelays, joinDelays } from './delays';
import { avoidHazards } from './hazards';
import { insertWaits } from './waits';

/** Each step counts the instructions that those before it have added, as the driver's do. */
export function insertWaitsAndHints(): void {
  insertWaits();
  avoidHazards();
  insertDelays();
  formClauses();
  joinDelays();
}
