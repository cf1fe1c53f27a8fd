import type { Focusing } from '../focus';
import type { Report } from '../report';
import type { State, Update } from '../state';

export interface PaneProps extends Focusing {
  state: State;
  update: Update;
  /** The latest, which may trail the state. */
  report?: Report;
  /** Whether it does. */
  isBusy: boolean;
  notify: (notice: string) => void;
}
