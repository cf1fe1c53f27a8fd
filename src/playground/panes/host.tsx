import { Checkbox, Select } from '../controls';
import { LABELS, mayChangeApi } from '../host';
import { DEPTHS, FLIPS, PROVOKING_VERTICES } from '../state';
import type { PaneProps } from './props';

export function HostChoices({ state, update }: PaneProps) {
  if (!mayChangeApi(state)) return null;
  return (
    <div class="toolbar">
      <Select label={LABELS.flipY} choices={FLIPS} value={state.flipY} onChange={(flipY) => update({ flipY })} />
      <Select
        label={LABELS.provokingVertex}
        choices={PROVOKING_VERTICES}
        value={state.provokingVertex}
        onChange={(provokingVertex) => update({ provokingVertex })}
      />
      <Select
        label={LABELS.remapDepth}
        choices={DEPTHS}
        value={state.remapDepth}
        onChange={(remapDepth) => update({ remapDepth })}
      />
      {state.target === 'wgsl' && (
        <Checkbox
          label={LABELS.singleLevel}
          value={state.singleLevel}
          onChange={(singleLevel) => update({ singleLevel })}
        />
      )}
    </div>
  );
}
