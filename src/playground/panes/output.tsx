import { Absent, Checkbox, Select } from '../controls';
import type { Output } from '../report';
import { LEVELS, TARGETS } from '../state';
import { HostChoices } from './host';
import { LinkedListing } from './linked-listing';
import type { PaneProps } from './props';

export function OutputPane(props: PaneProps) {
  const { state, update, report, isBusy, notify } = props;
  const output = report?.output.value;
  const current = isBusy || report?.isStale ? undefined : output;
  const isShaderText = state.target === 'wgsl' || state.target === 'glsl';
  return (
    <>
      <div class="toolbar">
        <Select label="Target" choices={TARGETS} value={state.target} onChange={(target) => update({ target })} />
        <Optimisation {...props} />
        {isShaderText && <Checkbox label="Minify" value={state.minify} onChange={(minify) => update({ minify })} />}
        {state.target === 'wgsl' && (
          <Checkbox
            label="Mangle"
            value={state.mangle}
            disabled={!state.minify}
            onChange={(mangle) => update({ mangle })}
          />
        )}
        {state.target === 'spirv' && (
          <Checkbox label="Names and lines" value={state.debug} onChange={(debug) => update({ debug })} />
        )}
        <span class="actions">
          <button type="button" disabled={!current} onClick={() => current && copy(current).then(notify)}>
            Copy
          </button>
          <button type="button" disabled={!current} onClick={() => current && download(current)}>
            Download
          </button>
        </span>
      </div>
      <HostChoices {...props} />
      {output ? (
        <>
          <LinkedListing
            {...props}
            label="Compiled shader"
            listing={output}
            syntax={isShaderText ? 'shader' : 'listing'}
            wrap={isShaderText && state.minify}
          />
          <Sizes {...output} />
        </>
      ) : (
        <Absent>{report?.output.reason}</Absent>
      )}
    </>
  );
}

export const Optimisation = ({ state, update }: PaneProps) => (
  <>
    <Select label="Level" choices={LEVELS} value={state.level} onChange={(level) => update({ level })} />
    <Checkbox label="Fast math" value={state.fastMath} onChange={(fastMath) => update({ fastMath })} />
  </>
);

const count = (number: number): string => number.toLocaleString('en');

const Sizes = ({ before, after, milliseconds, soleEntryPoint }: Output) => (
  <p class="status">
    <span>
      {count(before.bytes)} → <b>{count(after.bytes)} bytes</b>
      {before.bytes > 0 && ` (${Math.round((100 * after.bytes) / before.bytes)}%)`}
    </span>
    <span>{`gzip ${count(before.gzipped)} → ${count(after.gzipped)}`}</span>
    {soleEntryPoint && <span>GLSL holds one entry point: this is {soleEntryPoint}</span>}
    <span class="hint">{milliseconds.toFixed(1)} ms</span>
  </p>
);

/** Gives what to tell the user. */
async function copy({ code, text }: Output): Promise<string> {
  try {
    await navigator.clipboard.writeText(typeof code === 'string' ? code : `${text}\n`);
    return typeof code === 'string' ? 'Output copied.' : 'Disassembly copied.';
  } catch {
    return 'The browser would not copy it. Select the output, and copy that.';
  }
}

function download({ code, fileName }: Output): void {
  const href = URL.createObjectURL(new Blob([code as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
