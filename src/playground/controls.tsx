import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface ControlProps<Value> {
  label: string;
  value: Value;
  disabled?: boolean;
  /** It is empty, and something is waiting for it. */
  isWanted?: boolean;
  onChange: (value: Value) => void;
}

export function Select<Key extends string>(props: ControlProps<Key> & { choices: Record<Key, string> }) {
  const { label, value, disabled, isWanted, choices, onChange } = props;
  const id = useId();
  return (
    <span class="control">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        disabled={disabled}
        aria-invalid={isWanted}
        onChange={(event) => onChange(event.currentTarget.value as Key)}
      >
        {Object.entries<string>(choices).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </span>
  );
}

export const Checkbox = ({ label, value, disabled, onChange }: ControlProps<boolean>) => (
  <label class="control">
    <input type="checkbox" checked={value} disabled={disabled} onChange={() => onChange(!value)} />
    {label}
  </label>
);

export function NumberField({
  label,
  value,
  placeholder,
  isWanted,
  isWhole,
  onChange,
}: ControlProps<number | undefined> & { placeholder: string; isWhole: boolean }) {
  const field = useRef<HTMLInputElement>(null);
  const typed = () => (field.current?.value ? field.current.valueAsNumber : undefined);
  // Text that means the value stays as it is, or `0.0` could never become `0.05`.
  useLayoutEffect(() => {
    if (field.current && typed() !== value) field.current.value = `${value ?? ''}`;
  }, [value]);
  return (
    <label class="control">
      {label}
      <input
        ref={field}
        type="number"
        step={isWhole ? 1 : 'any'}
        aria-invalid={isWanted}
        placeholder={placeholder}
        onInput={() => onChange(typed())}
      />
    </label>
  );
}

interface TabsProps<Key extends string> extends ControlProps<Key> {
  choices: Record<Key, string>;
  children: ComponentChildren;
}

const TAB_STEPS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Key extends string>({ label, value, choices, onChange, children }: TabsProps<Key>) {
  const keys = Object.keys(choices) as Key[];
  function step(event: KeyboardEvent) {
    const by = TAB_STEPS[event.key];
    if (!by) return;
    const next = keys[(keys.indexOf(value) + by + keys.length) % keys.length];
    onChange(next);
    document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
        {keys.map((key) => (
          <button
            key={key}
            id={`tab-${key}`}
            type="button"
            role="tab"
            aria-selected={key === value}
            tabIndex={key === value ? 0 : -1}
            onClick={() => onChange(key)}
          >
            {choices[key]}
          </button>
        ))}
      </div>
      <div class="tab-panel" role="tabpanel" aria-labelledby={`tab-${value}`}>
        {children}
      </div>
    </>
  );
}

/** Stands where a pane has nothing to show. */
export const Absent = ({ children = 'Compiling…' }: { children?: ComponentChildren }) => (
  <p class="absent">{children}</p>
);

export const Figure = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <div>
    <dt>{label}</dt>
    <dd>{children}</dd>
  </div>
);
