// Finds the config that a file falls under, and the settings that it has for that file.
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { lilconfigSync } from 'lilconfig';
import picomatch from 'picomatch';
import { type Files, foldersFrom, folderWith, ProjectError, shortPath } from './files';
import { anchored, overruled, SETTING_TYPES, type Settings, validateSettings } from './settings';

/** What `sinter.config.js` exports. Its paths and globs start at its own folder. */
export interface Config extends Settings {
  /** Settings for the files that match each glob. A later one overrules an earlier. */
  files?: Record<string, Settings>;
  /** Globs for the files that are not Sinter's. */
  exclude?: readonly string[];
}

const CONFIG_TYPES = { ...SETTING_TYPES, files: ['object', 'object'], exclude: ['array', 'string'] };

const NAMES = ['js', 'mjs', 'cjs', 'json'].map((extension) => `sinter.config.${extension}`);

export interface FileSettings extends Settings {
  isExcluded?: boolean;
}

/** Node keeps a module for good, so each version of the file is imported under an address of its own. */
async function importAfresh(path: string): Promise<unknown> {
  delete createRequire(path).cache[path];
  const module = await import(/* @vite-ignore */ `${pathToFileURL(path)}?changed=${statSync(path).mtimeMs}`);
  if (!('default' in module)) throw new Error('it has no default export');
  return module.default;
}

const parseJson = (_: string, text: string): unknown => JSON.parse(text.replace(/^\ufeff/, ''));

/** A glob with no slash matches at any depth, and one that matches a folder matches what is in it. */
function matcherOf(glob: string, folder: string): (path: string) => boolean {
  const stem = glob.replace(/\/$/, '');
  const pattern = stem.includes('/') ? stem : `**/${stem}`;
  const matches = picomatch([pattern, `${pattern}/**`], { dot: true });
  return (path) => matches(relative(folder, path).replaceAll(sep, '/'));
}

function rulesOf(config: Config, path: string): (file: string) => FileSettings {
  validateSettings(config, CONFIG_TYPES, 'the config');
  const folder = dirname(path);
  const { files = {}, exclude = [], ...rest } = config;
  const common = anchored(rest, folder);
  const exclusions = exclude.map((glob) => matcherOf(glob, folder));
  const rules = Object.entries(files).map(([glob, settings]) => {
    validateSettings(settings, SETTING_TYPES, `files['${glob}']`);
    return { matches: matcherOf(glob, folder), settings: anchored(settings, folder) };
  });
  return (file) => ({
    ...rules.reduce((all, { matches, settings }) => (matches(file) ? overruled(all, settings) : all), common),
    isExcluded: exclusions.some((matches) => matches(file)),
  });
}

type Rules = ReturnType<typeof rulesOf>;

const loaderOf = (load: (path: string, text: string) => unknown) => async (path: string, text: string) => {
  try {
    return rulesOf((await load(path, text)) as Config, path);
  } catch (cause) {
    throw new ConfigError(path, cause);
  }
};

const SCRIPT = loaderOf(importAfresh);
const LOADERS = { '.js': SCRIPT, '.mjs': SCRIPT, '.cjs': SCRIPT, '.json': loaderOf(parseJson) };

/** The configs as they are when first asked for. A tool that stays makes a new one after a change. */
export class Project {
  /** It searches without waiting, which is several times as quick. What it finds is a promise. */
  private readonly explorer = lilconfigSync('sinter', { searchPlaces: NAMES, loaders: LOADERS });

  /** `chosen` is the path of the config for every file, or `false` for none. */
  constructor(private readonly chosen?: string | false) {}

  /** `files` learns which files the answer depends on. */
  async settingsFor(file: string, files?: Files): Promise<FileSettings> {
    if (this.chosen === false) return {};
    const path = resolve(file);
    files?.first(this.chosen ? [this.chosen] : placesFrom(dirname(path)));
    const found = this.find(this.chosen ?? dirname(path));
    if (found) files?.first([found.filepath]);
    return (await (found?.config as Promise<Rules> | undefined))?.(path) ?? {};
  }

  private find(start: string) {
    try {
      return this.chosen ? this.explorer.load(resolve(start)) : this.explorer.search(start);
    } catch (cause) {
      throw new ConfigError((cause as { path?: string }).path ?? start, cause);
    }
  }
}

class ConfigError extends ProjectError {
  constructor(path: string, cause: unknown) {
    super(`${shortPath(path)}: ${(cause as Error)?.message ?? cause}`, { cause });
  }
}

/** Where a new config is worth watching for: up to the root of the package. */
function placesFrom(start: string): string[] {
  const top = folderWith('package.json', start) ?? start;
  const folders = [...foldersFrom(start)];
  return folders.slice(0, folders.indexOf(top) + 1).flatMap((folder) => NAMES.map((name) => join(folder, name)));
}
