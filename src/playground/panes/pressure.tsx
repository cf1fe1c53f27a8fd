import { type Analysis, GPUS, type Gpu, type Occupancy } from '../../amd/analysis';
import { UNITS } from '../../amd/units';
import { counted } from '../../text/words';
import { Absent, Figure, Select } from '../controls';
import { Chart } from './chart';
import { Peak } from './peak';
import type { PaneProps } from './props';

const FAMILIES: Record<Gpu, string> = { raven: 'GCN 5', navi21: 'RDNA 2', gfx1100: 'RDNA 3', gfx1200: 'RDNA 4' };
const GPU_NAMES = Object.fromEntries(GPUS.map((gpu) => [gpu, `${gpu} (${FAMILIES[gpu]})`])) as Record<Gpu, string>;
const UNIT_NAMES = { ...UNITS, lds: 'LDS byte' };

export function PressurePane(props: PaneProps) {
  const { state, update, report } = props;
  const analysis = report?.analysis.value;
  const isAlways64 = state.gpu === 'raven';
  return (
    <section class="pane pressure" aria-label="Register pressure">
      <div class="toolbar">
        <h2>Register pressure {analysis && <code>{analysis.entry}</code>}</h2>
        <Select label="GPU" choices={GPU_NAMES} value={state.gpu} onChange={(gpu) => update({ gpu })} />
        <Select
          label="Wave"
          choices={{ '32': '32', '64': '64' }}
          value={isAlways64 ? '64' : `${state.waveSize}`}
          disabled={isAlways64}
          onChange={(size) => update({ waveSize: size === '32' ? 32 : 64 })}
        />
      </div>
      {analysis ? (
        <div class="findings">
          <Figures {...analysis} />
          <Chart {...props} pressure={analysis.pressure} />
          <Peak peak={analysis.pressure.peak} moveFocus={props.moveFocus} />
        </div>
      ) : (
        <Absent>{report?.analysis.reason}</Absent>
      )}
    </section>
  );
}

const Figures = ({ statistics, occupancy }: Analysis) => (
  <dl class="figures">
    <Figure label="VGPRs">{statistics.pre_sched_vgprs}</Figure>
    <Figure label="SGPRs">{statistics.pre_sched_sgprs}</Figure>
    {!!statistics.spilled_vgprs && <Figure label="Spilled VGPRs">{statistics.spilled_vgprs}</Figure>}
    {statistics.lds_size > 0 && <Figure label="LDS bytes">{statistics.lds_size}</Figure>}
    {statistics.scratch_size > 0 && <Figure label="Scratch bytes">{statistics.scratch_size}</Figure>}
    <Figure label="Waves">
      {occupancy.waves} of {occupancy.maxWaves} <small>{adviceOn(occupancy)}</small>
    </Figure>
  </dl>
);

function adviceOn({ limit, toSave }: Occupancy): string {
  if (!limit) return '';
  if (toSave) return `save ${counted(toSave, UNIT_NAMES[limit])} for more`;
  return limit === 'scheduler' ? 'traded for hiding latency' : `limited by ${UNIT_NAMES[limit]}s`;
}
