import type { Pressure } from '../../amd/analysis';
import { describeDemand, heatOf } from '../editor/heat';
import { type Focusing, markOf } from '../focus';

const KEY_STEPS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
/** How many digits and spaces fit under the narrowest chart. */
const AXIS_CHARACTERS = 42;

/** A bar of VGPRs and a tick of SGPRs for each line that has code. The arrow keys walk along it. */
export function Chart({ pressure, focus, moveFocus }: Focusing & { pressure: Pressure }) {
  const { lines } = pressure;
  if (lines.length === 0) return null;
  const lastLine = lines[lines.length - 1].line;
  const top = lines.reduce((most, { vgprs, sgprs }) => Math.max(most, vgprs, sgprs), 1);
  const shown =
    lines.find(({ line }) => line === (focus.pointed ?? focus.held)) ??
    lines.find(({ line }) => line === pressure.peak.line) ??
    lines[0];
  const reading = `Line ${shown.line}: ${describeDemand(shown)}`;
  const labelEvery = Math.ceil((lines.length * `${lastLine} `.length) / AXIS_CHARACTERS);

  function walk(event: KeyboardEvent) {
    const by = KEY_STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    moveFocus({ by: 'cursor', pane: 'pressure', line: (lines[lines.indexOf(shown) + by] ?? shown).line });
  }

  return (
    <figure class="chart">
      <figcaption>
        <span>{reading}</span>
        <span class="key vgprs">VGPRs</span>
        <span class="key sgprs">SGPRs</span>
      </figcaption>
      <div
        class="plot"
        data-top={top}
        role="slider"
        tabIndex={0}
        aria-label="Live registers by line"
        aria-valuemin={lines[0].line}
        aria-valuemax={lastLine}
        aria-valuenow={shown.line}
        aria-valuetext={reading}
        onKeyDown={walk}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && moveFocus({ by: 'pointer', pane: 'pressure' })}
      >
        {lines.map((demand, i) => (
          <div
            key={demand.line}
            class={`column ${markOf(focus, demand.line) ?? ''}`}
            data-line={i % labelEvery === 0 ? demand.line : undefined}
            style={{ '--heat': heatOf(demand, pressure), '--vgprs': demand.vgprs / top, '--sgprs': demand.sgprs / top }}
            onPointerEnter={() => moveFocus({ by: 'pointer', pane: 'pressure', line: demand.line })}
            onPointerDown={() => moveFocus({ by: 'cursor', pane: 'pressure', line: demand.line })}
          >
            <div class="bar" />
            <div class="tick" />
          </div>
        ))}
      </div>
    </figure>
  );
}
