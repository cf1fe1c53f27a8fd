import { Absent, Checkbox, Select } from '../controls';
import type { Output } from '../report';
import { LEVELS, TARGETS } from '../state';
import { HostChoices } from './host';
import { LinkedListing } from './linked-listing';
import type { PaneProps } from './props';

const FILE_NAMES = { wgsl: 'shader.wgsl', glsl: 'shader.glsl', spirv: 'shader.spv', ir: 'shader.ir' };

export function OutputPane(props: PaneProps) {
  const { state, update, report } = props;
  const output = report?.output.value;
  const isShaderText = state.target === 'wgsl' || state.target === 'glsl';
  return (
    <>
      <div class="toolbar">
        <Select label="Target" choices={TARGETS} value={state.target} onChange={(target) => update({ target })} />
        <Optimisation {...props} />
        <Checkbox
          label="Minify"
          value={state.minify}
          disabled={!isShaderText}
          onChange={(minify) => update({ minify })}
        />
        <Checkbox
          label="Mangle"
          value={state.mangle}
          disabled={state.target !== 'wgsl' || !state.minify}
          onChange={(mangle) => update({ mangle })}
        />
        <button type="button" disabled={!output} onClick={() => output && download(output, FILE_NAMES[state.target])}>
          Download
        </button>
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

function download({ code }: Output, name: string): void {
  const href = URL.createObjectURL(new Blob([code as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
