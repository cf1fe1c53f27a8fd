import type { OverrideInfo } from '../../entries';
import { NumberField, Select } from '../controls';
import type { State, Update } from '../state';

interface OverridesProps {
  declared: OverrideInfo[];
  given: State['overrides'];
  update: Update;
}

const BOOLEANS = { undefined: 'not set', true: 'true', false: 'false' };

/** A control for each override. One that is left empty stays an override. */
export function Overrides({ declared, given, update }: OverridesProps) {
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
      {declared.map(({ name, type, value }) =>
        type.name === 'bool' ? (
          <Select<string>
            key={name}
            label={name}
            choices={BOOLEANS}
            value={`${values.get(name)}`}
            onChange={(text) => set(name, text === 'undefined' ? undefined : text === 'true')}
          />
        ) : (
          <NumberField
            key={name}
            label={name}
            placeholder={`${value ?? type.name}`}
            value={values.has(name) ? Number(values.get(name)) : undefined}
            onChange={(number) => set(name, number)}
          />
        ),
      )}
    </div>
  );
}
