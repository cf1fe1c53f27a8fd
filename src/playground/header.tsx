import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Select } from './controls';
import { DraftList } from './draft-list';
import { EXAMPLES } from './examples';
import icon from './icon.svg';
import { type Desk, TOO_LARGE } from './keeping/desk';
import { read, write } from './keeping/stored';
import { keyOf } from './state';

const THEMES = { 'light dark': 'System', light: 'Light', dark: 'Dark' };

interface HeaderProps {
  desk: Desk;
  notice: string;
  notify: (notice: string) => void;
  openFiles: (files: File[]) => void;
}

export function Header({ desk, notice, notify, openFiles }: HeaderProps) {
  async function copyLink() {
    if (!desk.saveAddress()) return notify(TOO_LARGE);
    try {
      await navigator.clipboard.writeText(location.href);
      notify('Link copied.');
    } catch {
      notify('The link is in the address bar.');
    }
  }

  const names = Object.keys(EXAMPLES);
  const example = names.find((name) => EXAMPLES[name].source === desk.shader.state.source) ?? '';
  const choices = { ...(example ? {} : { '': 'Your own' }), ...Object.fromEntries(names.map((name) => [name, name])) };
  return (
    <header>
      <h1>
        <img src={icon} alt="" /> Sinter <span>playground</span>
      </h1>
      <Select<string>
        label="Example"
        choices={choices}
        value={example}
        onChange={(name) => desk.open(EXAMPLES[name])}
      />
      <FilePicker openFiles={openFiles} />
      <DraftList desk={desk} />
      <p role="status">{notice}</p>
      <Theme />
      <button type="button" class="primary" onClick={copyLink}>
        Copy link
      </button>
    </header>
  );
}

function FilePicker({ openFiles }: Pick<HeaderProps, 'openFiles'>) {
  const input = useRef<HTMLInputElement>(null);
  function take(picker: HTMLInputElement) {
    openFiles([...(picker.files ?? [])]);
    // Or picking the same file again would be no change.
    picker.value = '';
  }
  return (
    <>
      <button
        type="button"
        title="WGSL, GLSL or SPIR-V. A file can be dropped too."
        onClick={() => input.current?.click()}
      >
        Open file…
      </button>
      <input ref={input} type="file" hidden onChange={(event) => take(event.currentTarget)} />
    </>
  );
}

function Theme() {
  const [theme, setTheme] = useState(() => read('localStorage', 'theme', keyOf(THEMES)) ?? 'light dark');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  function choose(chosen: typeof theme) {
    write('localStorage', 'theme', chosen);
    setTheme(chosen);
  }
  return <Select label="Theme" choices={THEMES} value={theme} onChange={choose} />;
}
