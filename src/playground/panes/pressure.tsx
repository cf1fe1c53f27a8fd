import { type Analysis, GPUS, type Gpu, type Occupancy } from '../../amd/analysis';
import { Absent, Figure, Select } from '../controls';
import type { Focusing, Move } from '../focus';
import { Chart } from './chart';
import type { PaneProps } from './props';
import { Table } from './table';

const FAMILIES: Record<string, string> = { raven: 'GCN 5', navi21: 'RDNA 2', gfx1100: 'RDNA 3', gfx1200: 'RDNA 4' };
const GPU_NAMES = Object.fromEntries(GPUS.map((gpu) => [gpu, `${gpu} (${FAMILIES[gpu]})`])) as Record<Gpu, string>;
const LIMITS = { vgprs: 'VGPR', sgprs: 'SGPR', lds: 'LDS byte' };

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
          <LiveValues {...props} {...analysis} />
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
    {statistics.lds_size > 0 && <Figure label="LDS bytes">{statistics.lds_size}</Figure>}
    {statistics.scratch_size > 0 && <Figure label="Scratch bytes">{statistics.scratch_size}</Figure>}
    <Figure label="Waves">
      {occupancy.waves} of {occupancy.maxWaves} <small>{adviceOn(occupancy)}</small>
    </Figure>
  </dl>
);

function adviceOn({ limit, toSave }: Occupancy): string {
  if (!limit) return '';
  if (limit === 'scheduler') return 'traded for hiding latency';
  return toSave ? `save ${toSave} ${LIMITS[limit]}${toSave > 1 ? 's' : ''} for more` : `limited by ${LIMITS[limit]}s`;
}

function LiveValues({ pressure: { peak }, moveFocus }: Analysis & Focusing) {
  const lineLink = (line: number) => {
    const move = (by: Move['by'], to?: number) => () => moveFocus({ by, pane: 'pressure', line: to });
    return (
      <button
        type="button"
        class="link"
        aria-label={`Show line ${line}`}
        onClick={move('cursor', line)}
        onMouseEnter={move('pointer', line)}
        onMouseLeave={move('pointer')}
      >
        {line}
      </button>
    );
  };
  return (
    <div class="live">
      <Table
        caption={peak.line > 0 ? `Live at the peak, on line ${peak.line}` : 'Live at the peak'}
        columns={['Value', 'Line', 'VGPRs', 'SGPRs']}
        rows={peak.values.map(({ name, line, vgprs, sgprs }) => [
          name || <i>unnamed</i>,
          line > 0 && lineLink(line),
          vgprs || '',
          sgprs || '',
        ])}
      />
    </div>
  );
}
