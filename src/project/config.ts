// Finds the config that a file falls under, and the settings that it has for that file.
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, extname, join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { lilconfigSync } from 'lilconfig';
import picomatch from 'picomatch';
import { type Files, foldersFrom, folderWith, isFile, ProjectError, shortPath } from './files';
import { trust } from './packages';
import { anchored, overruled, SETTING_TYPES, type Settings, type Shapes, validateSettings } from './settings';

/** What `sinter.config.js` exports. Its paths and globs start at its own folder. */
export interface Config extends Settings {
  /** Settings for the files that match each glob. A later one overrules an earlier. */
  files?: Record<string, Settings>;
  /** Globs for the files that are not Sinter's. */
  exclude?: readonly string[];
}

const CONFIG_TYPES = { ...SETTING_TYPES, files: ['object', 'object'], exclude: ['array', 'string'] };

const NAMES = ['js', 'mjs', 'cjs', 'ts', 'mts', 'json'].map((extension) => `sinter.config.${extension}`);

export interface FileSettings extends Settings {
  isExcluded?: boolean;
  /** The path of the config, if it is code and may not be run. */
  unrun?: string;
}

/** Node keeps a module for good, so each version of the file is imported under an address of its own. */
async function importAfresh(path: string): Promise<unknown> {
  delete createRequire(path).cache[path];
  const module = await import(/* @vite-ignore */ `${pathToFileURL(path)}?changed=${statSync(path).mtimeMs}`);
  if (!('default' in module)) throw new Error('it has no default export');
  return module.default;
}

const readJson = (path: string): unknown => JSON.parse(new TextDecoder().decode(readFileSync(path)));

/** A glob with no slash matches at any depth, and one that matches a folder matches what is in it. */
function matcherOf(glob: string, folder: string): (path: string) => boolean {
  if (/^!(?!\()/.test(glob))
    throw new TypeError(`the glob '${glob}' starts with '!', but a config's globs cannot be negated`);
  const stem = glob.replace(/\/$/, '');
  const pattern = stem.includes('/') ? stem.replace(/^\//, '') : `**/${stem}`;
  const matches = picomatch([pattern, `${pattern}/**`], { dot: true });
  return (path) => matches(relative(folder, path).replaceAll(sep, '/'));
}

/** Each call of a tool decides these, and plans its outputs by them. */
const CALL_OPTIONS = ['from', 'to', 'sourceMap', 'include', 'fileName', 'fileNames'];

function validate(settings: Settings, types: Shapes, owner: string): void {
  validateSettings(settings, types, owner);
  const name = Object.keys(settings.compile ?? {}).find((name) => CALL_OPTIONS.includes(name));
  if (name) throw new TypeError(`compile cannot set ${name}, which the command or the import decides`);
}

type Rules = (file: string) => FileSettings;

function rulesOf(config: Config, folder: string): Rules {
  validate(config, CONFIG_TYPES, 'the config');
  const { files = {}, exclude = [], ...rest } = config;
  const common = anchored(rest, folder);
  const exclusions = exclude.map((glob) => matcherOf(glob, folder));
  const rules = Object.entries(files).map(([glob, settings]) => {
    validate(settings, SETTING_TYPES, `files['${glob}']`);
    return { matches: matcherOf(glob, folder), settings: anchored(settings, folder) };
  });
  return (file) => ({
    ...rules.reduce((all, { matches, settings }) => (matches(file) ? overruled(all, settings) : all), common),
    isExcluded: exclusions.some((matches) => matches(file)),
  });
}

async function load(path: string): Promise<Rules> {
  if (!trust.runsCode && !path.endsWith('.json')) return () => ({ unrun: path });
  try {
    return rulesOf((path.endsWith('.json') ? readJson(path) : await importAfresh(path)) as Config, dirname(path));
  } catch (cause) {
    throw new ConfigError(path, cause);
  }
}

const LOADERS = Object.fromEntries(NAMES.map((name) => [extname(name), load]));

/** The configs as they are when first asked for. A tool that stays makes a new one after a change. */
export class Project {
  /** It searches without waiting, which is several times as quick. What it finds is a promise. */
  private readonly explorer = lilconfigSync('sinter', { searchPlaces: NAMES, loaders: LOADERS });

  private chosenRules?: Promise<Rules>;

  /** `chosen` is the path of the config for every file, or `false` for none. */
  constructor(private readonly chosen?: string | false) {}

  /** `files` learns which files the answer depends on. */
  async settingsFor(file: string, files?: Files): Promise<FileSettings> {
    const path = resolve(file);
    return (await this.rulesFor(dirname(path), files))?.(path) ?? {};
  }

  private rulesFor(folder: string, files?: Files): Promise<Rules> | undefined {
    if (this.chosen === false) return undefined;
    if (this.chosen) {
      files?.first([this.chosen]);
      if (!isFile(this.chosen)) throw new ConfigError(this.chosen, 'there is no such file');
      this.chosenRules ??= load(resolve(this.chosen));
      return this.chosenRules;
    }
    files?.first(placesFrom(folder));
    try {
      const found = this.explorer.search(folder);
      if (found) files?.first([found.filepath]);
      return found?.config;
    } catch (cause) {
      throw new ConfigError((cause as { path?: string }).path ?? folder, cause);
    }
  }
}

class ConfigError extends ProjectError {
  constructor(path: string, cause: unknown) {
    super(`${shortPath(path) || '.'}: ${(cause as Error)?.message ?? cause}`, { cause });
  }
}

/** Where a new config is worth watching for: up to the root of the package. */
function placesFrom(start: string): string[] {
  const top = folderWith('package.json', start) ?? start;
  const folders = [...foldersFrom(start)];
  return folders.slice(0, folders.indexOf(top) + 1).flatMap((folder) => NAMES.map((name) => join(folder, name)));
}
