import type { Extension } from '@codemirror/state';
import { GutterMarker, gutter } from '@codemirror/view';
import type { Demand, Pressure } from '../../amd/analysis';

/** From 0 to 1, for the style sheet's `--heat`. */
export const heatOf = ({ vgprs }: Demand, { peak }: Pressure): number => vgprs / Math.max(1, peak.vgprs);

export const describeDemand = ({ vgprs, sgprs }: Demand): string => `${vgprs} VGPRs, ${sgprs} SGPRs`;

class HeatMarker extends GutterMarker {
  constructor(
    private readonly demand: Demand,
    private readonly heat: number,
  ) {
    super();
  }

  override toDOM(): Node {
    const cell = document.createElement('div');
    cell.className = 'heat';
    cell.textContent = `${this.demand.vgprs}`;
    cell.title = `${describeDemand(this.demand)} live`;
    cell.style.setProperty('--heat', `${this.heat}`);
    return cell;
  }
}

/** The live VGPRs beside each line. The gutter stays while there are none, so that the text does not jump. */
export function heatGutter(pressure: Pressure | undefined): Extension {
  const markers = new Map(
    pressure?.lines.map((demand) => [demand.line, new HeatMarker(demand, heatOf(demand, pressure))]),
  );
  return gutter({
    class: 'heat-gutter',
    lineMarker: ({ state }, { from }) => markers.get(state.doc.lineAt(from).number) ?? null,
  });
}
