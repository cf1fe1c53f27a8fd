import { useEffect, useState } from 'preact/hooks';
import { Select } from './controls';
import { EXAMPLES } from './examples';
import icon from './icon.svg';
import type { State, Update } from './state';
import { saveInAddress, TOO_LARGE } from './use-linked-state';

const THEMES = { 'light dark': 'System', light: 'Light', dark: 'Dark' };
const NOTICE_MS = 8000;

interface HeaderProps {
  state: State;
  update: Update;
  notice: string;
  notify: (notice: string) => void;
}

export function Header({ state, update, notice, notify }: HeaderProps) {
  const [theme, setTheme] = useState<keyof typeof THEMES>('light dark');
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  useEffect(() => {
    const timer = setTimeout(notify, NOTICE_MS, '');
    return () => clearTimeout(timer);
  }, [notice]);

  async function copyLink() {
    if (!saveInAddress(state)) return notify(TOO_LARGE);
    try {
      await navigator.clipboard.writeText(location.href);
      notify('Link copied.');
    } catch {
      notify('The link is in the address bar.');
    }
  }

  const names = Object.keys(EXAMPLES);
  const example = names.find((name) => EXAMPLES[name].source === state.source) ?? '';
  const choices = { ...(example ? {} : { '': 'Your own' }), ...Object.fromEntries(names.map((name) => [name, name])) };
  return (
    <header>
      <h1>
        <img src={icon} alt="" /> Sinter <span>playground</span>
      </h1>
      <Select<string> label="Example" choices={choices} value={example} onChange={(name) => update(EXAMPLES[name])} />
      <p role="status">{notice}</p>
      <Select label="Theme" choices={THEMES} value={theme} onChange={setTheme} />
      <button type="button" class="primary" onClick={copyLink}>
        Copy link
      </button>
    </header>
  );
}
