import type { OverrideInfo } from '../../entries';
import { NumberField, Select } from '../controls';
import { shortestDecimal } from '../decimal';
import { askFor } from '../report';
import type { State, Update } from '../state';

interface OverridesProps {
  declared: OverrideInfo[];
  given: State['overrides'];
  /** Those that a pane is waiting for. */
  wanted: string[];
  update: Update;
}

const isFloat = ({ type }: OverrideInfo): boolean => /^f/.test(type.name);

export function valueText(override: OverrideInfo): string | undefined {
  const { type, value } = override;
  return typeof value === 'number' && isFloat(override) ? shortestDecimal(value, 8 * type.size) : value?.toString();
}

/** A control for each override. One that is left empty stays an override. */
export function Overrides({ declared, given, wanted, update }: OverridesProps) {
  if (declared.length === 0) return null;
  const values = new Map(Object.entries(given));
  function set(name: string, value: number | boolean | undefined) {
    if (value === undefined) values.delete(name);
    else values.set(name, value);
    update({ overrides: Object.fromEntries(values) });
  }
  return (
    <div class="toolbar overrides">
      <h3>Overrides</h3>
      {declared.map((override) => {
        const { name, type } = override;
        const usual = valueText(override);
        const shared = { label: name, isWanted: wanted.includes(name) };
        return type.name === 'bool' ? (
          <Select<string>
            key={name}
            {...shared}
            choices={{ undefined: usual ? `not set (${usual})` : 'not set', true: 'true', false: 'false' }}
            value={`${values.get(name)}`}
            onChange={(text) => set(name, text === 'undefined' ? undefined : text === 'true')}
          />
        ) : (
          <NumberField
            key={name}
            {...shared}
            placeholder={usual ?? type.name}
            isWhole={!isFloat(override)}
            value={values.has(name) ? Number(values.get(name)) : undefined}
            onChange={(number) => set(name, number)}
          />
        );
      })}
      {wanted.length > 0 && <span class="wanted">{askFor(wanted)}</span>}
    </div>
  );
}
