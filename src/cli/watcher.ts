import { basename, dirname, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type FSWatcher, watch } from 'chokidar';
import { complaint } from './failure';
import { statOf } from './file-system';
import { isPassedOver } from './inputs';
import { tell } from './streams';

/** An editor saves in several steps, and a checkout changes many files: both make one round. */
const MILLISECONDS_TO_SETTLE = 60;
const MILLISECONDS_BETWEEN_LOOKS = 250;

/** Tells what is at a path from what was there before, whose inode it may have been given. */
function incarnationOf(path: string): string | undefined {
  const stats = statOf(path);
  return stats && `${stats.ino} ${stats.birthtimeNs}`;
}

/**
 * Watches files and folders by their paths. The system watches only what exists, and only while it does. So this also
 * looks at each folder and missing path now and then, and sets the watches anew if one has gone, come or been replaced.
 */
export class Watcher {
  private readonly roots = new Set<string>();
  private readonly incarnations = new Map<string, string | undefined>();
  private changed = new Set<string>();
  private hasLostRoot = false;
  private events?: FSWatcher;
  private wake = () => {};

  /** Takes absolute paths, which need not exist. */
  add(paths: readonly string[]): void {
    for (const path of paths) {
      if (this.roots.has(path)) continue;
      this.roots.add(path);
      if (this.noteRoot(path)) this.events?.add(path);
    }
  }

  async start(): Promise<void> {
    await this.stop();
    this.incarnations.clear();
    this.hasLostRoot = false;
    const present = [...this.roots].filter((root) => this.noteRoot(root));
    const events = watch(present, {
      ignoreInitial: true,
      ignored: (path) => isPassedOver(basename(path)) && !this.roots.has(resolve(path)),
    });
    this.events = events;
    events.on('all', (event, path) => this.record(event, resolve(path)));
    events.on('error', (error) => tell(complaint(`cannot watch: ${(error as Error).message}`)));
    if (present.length > 0) await new Promise<void>((ready) => events.once('ready', ready));
    for (const folder of Object.keys(events.getWatched())) this.note(folder);
  }

  async stop(): Promise<void> {
    await this.events?.close();
  }

  /** Waits for changes, and gives a test of whether a file may be among them. */
  async changes(): Promise<(path: string) => boolean> {
    while (this.changed.size === 0 && !this.isOutdated()) {
      await new Promise<void>((resume) => {
        this.wake = resume;
        setTimeout(MILLISECONDS_BETWEEN_LOOKS).then(resume);
      });
    }
    await setTimeout(MILLISECONDS_TO_SETTLE);
    const { changed } = this;
    this.changed = new Set();
    if (!this.isOutdated()) return (path) => changed.has(path);
    await this.start();
    return () => true;
  }

  private record(event: string, path: string): void {
    if (event === 'addDir') this.note(path);
    if (event === 'unlink' && this.roots.has(path)) this.hasLostRoot = true;
    this.changed.add(path);
    this.wake();
  }

  private isOutdated(): boolean {
    return this.hasLostRoot || [...this.incarnations].some(([path, noted]) => incarnationOf(path) !== noted);
  }

  /** Returns whether it exists. */
  private noteRoot(path: string): boolean {
    const stats = statOf(path);
    this.note(stats?.isFile() ? dirname(path) : path);
    return stats !== undefined;
  }

  private note(path: string): void {
    if (!this.incarnations.has(path)) this.incarnations.set(path, incarnationOf(path));
  }
}
