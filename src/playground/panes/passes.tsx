import type { EditorView } from '@codemirror/view';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Absent } from '../controls';
import { Code, reveal } from '../editor/code';
import { READ_ONLY } from '../editor/editing';
import { lineClasses } from '../editor/marks';
import { SYNTAXES } from '../editor/syntax';
import type { DiffLine, PassStep } from '../report';
import { Optimisation } from './output';
import type { PaneProps } from './props';

const SIGNS = { same: ' ', added: '+', removed: '-' };

export function PassesPane(props: PaneProps) {
  const passes = props.report?.passes;
  return (
    <>
      <div class="toolbar">
        <Optimisation {...props} />
      </div>
      {passes?.value ? <Steps steps={passes.value} /> : <Absent>{passes?.reason}</Absent>}
    </>
  );
}

function Steps({ steps }: { steps: PassStep[] }) {
  const [chosen, choose] = useState(1);
  const index = Math.min(chosen, steps.length - 1);
  return (
    <div class="passes">
      <div class="steps" role="radiogroup" aria-label="Pass">
        {steps.map(({ name, lines }, i) => (
          <label key={i}>
            <input type="radio" name="pass" checked={i === index} onChange={() => choose(i)} />
            <span>{name}</span> <Tally lines={lines} change="added" /> <Tally lines={lines} change="removed" />
          </label>
        ))}
      </div>
      <Diff lines={steps[index].lines} />
    </div>
  );
}

function Tally({ lines, change }: { lines: DiffLine[]; change: DiffLine['change'] }) {
  const { length } = lines.filter((line) => line.change === change);
  return length > 0 ? <small class={change}>{SIGNS[change] + length}</small> : null;
}

function Diff({ lines }: { lines: DiffLine[] }) {
  const view = useRef<EditorView>(null);
  const [text, extension] = useMemo(
    () => [
      lines.map(({ change, text }) => `${SIGNS[change]} ${text}`).join('\n'),
      [READ_ONLY, SYNTAXES.listing, lineClasses(lines.map(({ change }, i) => [i + 1, change]))],
    ],
    [lines],
  );
  useEffect(() => {
    if (view.current) reveal(view.current, Math.max(0, text.search(/^[+-]/m)));
  }, [text]);
  return <Code label="IR after the pass" text={text} extension={extension} view={view} />;
}
