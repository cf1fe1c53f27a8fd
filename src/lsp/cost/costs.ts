// What a shader costs on the GPU, as a hint on each line and a lens on each entry point.
import { resolve } from 'node:path';
import type { CodeLens, InlayHint } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Analysis } from '../../amd/analysis';
import { UNITS } from '../../amd/units';
import { isError } from '../../project/diagnostics';
import type { Shader } from '../../project/model';
import type { Traced } from '../../project/traced';
import { Lines } from '../../text/lines';
import { counted } from '../../text/words';
import { rangeIn } from '../documents';
import { type FormParams, SHOW_COMMAND } from '../protocol';
import { holdsLiterals, type Root } from '../root';
import { modified, type Session, type View } from '../session';
import type { Outcome } from './jobs';
import type { Queue } from './queue';
import { hasErrors, lacksChunk, subjectOf, targetOf } from './subject';

/** An analysis starts when the typing has paused for so many milliseconds. */
const PAUSE = 250;

const MOST_VALUES = 8;

type Cost = Outcome & { traced?: Traced };

interface Pending {
  /** It gives nothing if an edit cancels it. */
  cost: Promise<Cost | undefined>;
  known?: Cost;
}

function titleOf({ statistics, occupancy, gpu }: Analysis): string {
  const { pre_sched_vgprs: vgprs, pre_sched_sgprs: sgprs, spilled_vgprs } = statistics;
  const { waves, maxWaves, limit, toSave } = occupancy;
  return [
    `${counted(vgprs, 'VGPR')}, ${counted(sgprs, 'SGPR')}`,
    spilled_vgprs && `${spilled_vgprs} spilled`,
    `${waves} of ${maxWaves} waves on ${gpu}`,
    limit && toSave && `save ${counted(toSave, UNITS[limit])}${limit === 'lds' ? ' of LDS' : ''} for more`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export class Costs {
  private readonly pending = new WeakMap<Shader, Pending>();
  /** The lenses' last titles, by entry point. They stay while there are errors, so that the lines do not jump. */
  private readonly titles = new WeakMap<TextDocument, Map<string, string>>();

  constructor(
    private readonly session: Session,
    private readonly queue: Queue,
  ) {}

  private get refreshesHints(): boolean {
    return this.session.capabilities.workspace?.inlayHint?.refreshSupport === true;
  }

  private async analyze(shader: Shader, root: Root): Promise<Cost | undefined> {
    if (lacksChunk(root)) return { failure: "it needs a chunk of three.js's" };
    const { signal } = root;
    await new Promise((resume) => setTimeout(resume, PAUSE));
    if (signal.aborted) return undefined;
    try {
      const { traced, source, options } = subjectOf(shader, root);
      const job = { task: 'analyze', source, options: { ...options, ...targetOf(this.session.settings) } } as const;
      const outcome = await this.queue.run(job, signal);
      return outcome && { ...outcome, traced };
    } catch (error) {
      return { failure: (error as Error).message };
    }
  }

  private costOf({ shader, service, root }: View['units'][0]): Pending {
    // In a script, the errors may be those of another literal.
    const isBroken = hasErrors(root) && (!holdsLiterals(root.path) || service.diagnostics().some(isError));
    if (!shader || isBroken) return { cost: Promise.resolve({}), known: {} };
    let pending = this.pending.get(shader);
    if (!pending) {
      const started: Pending = { cost: this.analyze(shader, root) };
      void started.cost.then((cost) => {
        started.known = cost;
        if (cost?.analyses && this.refreshesHints)
          this.session.connection.languages.inlayHint.refresh().catch(() => {});
      });
      this.pending.set(shader, started);
      pending = started;
    }
    return pending;
  }

  /** A client that can be told to ask again gets what there is now. Any other has to wait. */
  async hints({ document, path, units }: View): Promise<InlayHint[]> {
    const hints = new Map<number, InlayHint & { vgprs: number }>();
    for (const unit of holdsLiterals(path) ? units : units.slice(0, 1)) {
      const pending = this.costOf(unit);
      const cost = this.refreshesHints ? (pending.known ?? {}) : await pending.cost;
      if (!cost) throw modified();
      const { analyses = [], traced } = cost;
      const lines = new Lines(traced?.text ?? '');
      for (const { entry, pressure } of analyses) {
        for (const { line, vgprs, sgprs } of pressure.files[0]?.lines ?? []) {
          const { file, offset } = (traced as Traced).placeAt(
            lines.offsetOf(line, 1) + lines.text(line).search(/\S|$/),
          );
          const own = document.positionAt(offset).line;
          if (file.isHosts || resolve(file.name) !== path || (hints.get(own)?.vgprs ?? -1) >= vgprs) continue;
          const values =
            line === pressure.peak.line ? pressure.peak.values.filter((value) => value.vgprs > 0) : undefined;
          const named = values
            ?.slice(0, MOST_VALUES)
            .map(({ name, vgprs }) => `\n${vgprs} for ${name || 'a temporary'}`);
          hints.set(own, {
            position: document.positionAt(document.offsetAt({ line: own, character: 2 ** 31 - 1 })),
            label: `${vgprs} VGPR${vgprs === 1 ? '' : 's'}${values ? ', the peak' : ''}`,
            tooltip: `${entry} has ${vgprs} VGPRs and ${sgprs} SGPRs live here.${named?.join('') ?? ''}`,
            paddingLeft: true,
            vgprs,
          });
        }
      }
    }
    return Array.from(hints.values(), ({ vgprs: _, ...hint }) => hint);
  }

  async lenses({ document, path, units }: View): Promise<CodeLens[]> {
    const lenses = new Map<number, CodeLens>();
    const [earlier, titles] = [this.titles.get(document), new Map<string, string>()];
    for (const [i, unit] of units.entries()) {
      // A toy's `main` is its host's.
      const entryPoints = unit.service.outline(path).filter(({ stage, name }) => stage || name === 'mainImage');
      const cost = entryPoints.length > 0 ? await this.costOf(unit).cost : {};
      if (!cost) throw modified();
      for (const { name, stage, start, nameRange } of entryPoints.filter(
        ({ stage }) => stage || entryPoints.length === 1,
      )) {
        const analysis = cost.analyses?.find(({ entry }) => entry === (stage ? name : 'main'));
        const known = analysis ? titleOf(analysis) : earlier?.get(`${i} ${name}`);
        const title = cost.failure
          ? `No cost: ${cost.failure}`
          : analysis
            ? known
            : known && `${known} (before the errors)`;
        const range = rangeIn(document, { start, end: start });
        const params: FormParams = {
          uri: document.uri,
          form: 'assembly',
          position: document.positionAt(nameRange.start),
        };
        if (known) titles.set(`${i} ${name}`, known);
        if (title && !lenses.has(start))
          lenses.set(start, { range, command: { title, command: SHOW_COMMAND, arguments: [params] } });
      }
    }
    this.titles.set(document, titles);
    return [...lenses.values()];
  }
}
