import { Fragment } from 'preact';
import type { Pressure } from '../../amd/analysis';
import type { Focusing, Move } from '../focus';
import { Table } from './table';

type Moving = Pick<Focusing, 'moveFocus'>;

/** Where the most VGPRs are live: the calls that lead there, and the values that hold them. */
export function Peak({ peak: { stack, values }, moveFocus }: Moving & Pick<Pressure, 'peak'>) {
  return (
    <div class="peak">
      {stack.length > 0 && (
        <p>
          The peak is
          {stack.map(({ function: name, file, line }, i) => (
            <Fragment key={i}>
              {i === 0 ? ' in ' : ', called by '}
              {name ? <code>{name}</code> : <i>unnamed</i>}
              {line > 0 && (file === undefined ? ':' : ` at ${file}:`)}
              {/* SPIR-V may name a file, which is not here. */}
              {line > 0 && (file === undefined ? <LineLink line={line} moveFocus={moveFocus} /> : line)}
            </Fragment>
          ))}
        </p>
      )}
      <Table
        caption="Live at the peak"
        columns={['Value', 'Line', 'VGPRs', 'SGPRs']}
        rows={values.map(({ name, function: owner, line, vgprs, sgprs }) => [
          <span title={[name, owner && `in ${owner}`].filter(Boolean).join(' ')}>
            {name || <i>unnamed</i>}
            {owner && <small> in {owner}</small>}
          </span>,
          line > 0 && <LineLink line={line} moveFocus={moveFocus} />,
          vgprs || '',
          sgprs || '',
        ])}
      />
    </div>
  );
}

function LineLink({ line, moveFocus }: Moving & { line: number }) {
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
}
