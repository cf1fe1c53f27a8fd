import { spawnSync } from 'node:child_process';
import { PassThrough } from 'node:stream';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Progress } from '../../src/cli/progress';
import { CLI, list, read, save, shell, sinter } from './sandbox.js';

const shader = (n) => `@fragment fn main() -> @location(0) vec4f { return vec4f(${n}); }`;
const BAD = 'fn f() -> f32 { return missing; }';

describe('globs', () => {
  const FILES = {
    'in/a.wgsl': shader(1),
    'in/deep/b.wgsl': shader(2),
    'in/notes.txt': '',
    'in/node_modules/c.wgsl': BAD,
  };

  it.each(['in/**/*.wgsl', './in/**', 'in/**/*.wgsl in/*.wgsl'])('keep paths from where they start: %s', (globs) => {
    save(FILES);
    expect(sinter(`${globs} --out-dir out`).stderr).toMatch(/^sinter: 2 files done, [\d.]+ kB -> [\d.]+ kB\n$/);
    expect(list('out')).toEqual(['a.wgsl', 'deep', 'deep/b.wgsl']);
  });

  it('pass over the output folder', () => {
    save({ 'a.wgsl': shader(1), 'out/old.wgsl': BAD });
    expect(sinter('**/*.wgsl --out-dir out').status).toBe(0);
  });

  it('give way to a file of that very name', () => {
    save({ '[a].wgsl': shader(1), 'a.wgsl': BAD });
    expect(sinter('check [a].wgsl').status).toBe(0);
  });
});

describe('--jobs', () => {
  const saveMany = () => {
    for (let n = 0; n < 150; n++) save({ [`in/${n}.wgsl`]: n % 7 ? shader(n) : BAD });
  };
  const run = (args) => {
    const { status, stdout, stderr } = sinter(args);
    return { status, stdout, stderr };
  };

  it.each(['check in', 'check in --json', 'stats in --json', 'stats in'])('changes nothing in "%s"', (args) => {
    saveMany();
    const alone = run(`${args} gone.wgsl --jobs 1`);
    expect(alone).toMatchObject({ status: 2, stderr: expect.stringContaining('of 151 files failed') });
    expect(run(`${args} gone.wgsl --jobs 3`)).toEqual(alone);
  });

  it('writes the same files', () => {
    saveMany();
    expect(run('in --out-dir two -j 2')).toEqual(run('in --out-dir one -j 1'));
    const contents = (folder) => list(folder).map((name) => [name, read(`${folder}/${name}`)]);
    expect(contents('two')).toHaveLength(128);
    expect(contents('two')).toEqual(contents('one'));
  });

  it("adds up every thread's times", () => {
    save({ 'a.wgsl': shader(1), 'b.wgsl': shader(2) });
    expect(sinter('. --out-dir out -j 2 --time-passes').stderr).toMatch(/\nread +2 /);
  });

  it('still reads standard input', () => {
    save({ 'a.wgsl': shader(1) });
    expect(sinter('check a.wgsl - -j 2', BAD).stderr).toMatch(/^<stdin>:1:24: error/);
  });
});

it.each(['', '2>&1'])('a reader that leaves early changes no status: %s', (redirection) => {
  save({ 'a.wgsl': shader(1), 'b.wgsl': shader(2), 'c.wgsl': shader(3) });
  const statusOf = () => shell(`sinter stats . ${redirection} | true`).status;
  expect(statusOf()).toBe(0);
  save({ 'z.wgsl': BAD });
  expect(statusOf()).toBe(1);
});

it('colours a terminal, unless NO_COLOR is set', () => {
  const terminal = `data:text/javascript,import { WriteStream } from 'node:tty';
    Object.assign(process.stderr, { isTTY: true, hasColors: WriteStream.prototype.hasColors });`;
  const check = (env) =>
    spawnSync(process.execPath, ['--import', terminal, CLI, 'check', '-'], { input: BAD, env, encoding: 'utf8' })
      .stderr;
  expect(check({ TERM: 'xterm-256color' })).toContain('\u001b[31merror');
  expect(check({ TERM: 'xterm-256color', NO_COLOR: '1' })).toBe(sinter('check -', BAD).stderr);
});

it('draws progress once a frame, and wipes it', () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  const stream = new PassThrough({ encoding: 'utf8' });
  const progress = new Progress(stream, 10);
  progress.update(1);
  expect(stream.read()).toBeNull();
  now.mockReturnValue(1000);
  progress.update(5);
  expect(stream.read()).toContain(`${'█'.repeat(15)}${'░'.repeat(15)} 5/10`);
  progress.clear();
  expect(stream.read()).toContain('\u001b[2K');
});
