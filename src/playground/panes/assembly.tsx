import type { Analysis } from '../../amd/analysis';
import { Absent } from '../controls';
import { LinkedListing } from './linked-listing';
import type { PaneProps } from './props';

export function AssemblyPane(props: PaneProps) {
  const { state, update, report } = props;
  const [listing, analysis] = [report?.assembly?.value, report?.analysis.value];
  if (listing && analysis) {
    return (
      <>
        <LinkedListing {...props} label="Assembly listing" listing={listing} syntax="listing" />
        <Totals {...analysis} />
      </>
    );
  }
  return (
    <Absent>
      {report?.assembly?.reason ?? 'Compiling…'}
      {analysis && report?.assembly && state.gpu === 'raven' && (
        <button type="button" onClick={() => update({ gpu: 'navi21' })}>
          Show the code for navi21
        </button>
      )}
    </Absent>
  );
}

const Totals = ({ statistics }: Analysis) => (
  <p class="status">
    <span>
      <b>{statistics.instructions} instructions</b>, {statistics.code_size} bytes
    </span>
    <span>
      {statistics.vgprs} VGPRs allocated, {statistics.spilled_vgprs} spilled
    </span>
    <span class="hint">A model of the driver's code, not a binary to load</span>
  </p>
);
