// Where WESL's modules lie: in the shader's own package, in other folders of the project, or in packages from npm.
import { createRequire } from 'node:module';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { RefIdent, Scope, WeslAST, WeslBundle } from 'wesl/core';
import type { FileDiagnostic } from '../../text/frame';
import { rangeOf } from '../diagnostics';
import { type Files, foldersFrom, isFile, isFolder, ProjectError, shortPath } from '../files';
import { resolvePackage } from '../packages';
import type { WeslSettings } from '../settings';
import { replaced, type Traced, tracedOf } from '../traced';
import { withoutBlocks, withoutGuardsOnBlocks } from './blocks';
import { freeNamesIn, pathsIn, type Wesl } from './names';

type ParseToml = (text: string) => Record<string, unknown>;

const USUAL_ROOTS = ['shaders', 'src'];

/**
 * wesl 0.7 does not count the names in a declaration's attributes among what it needs, so it cannot import
 * `@group(GROUP) var ...`. This puts them there.
 */
function attachAttributes({ contents }: Scope, waiting: RefIdent[] = []): void {
  for (const item of contents) {
    if (item.kind === 'ref' && item.attrParam) waiting.push(item);
    else if (item.kind === 'decl') item.dependentScope?.contents.unshift(...waiting.splice(0));
    else if (item.kind === 'partial') attachAttributes(item, waiting);
  }
}

/** wesl cannot parse wgpu's 64-bit literals, even in an arm that is left out. As calls they fail only where they count. */
const withoutLongLiterals = (module: Traced): Traced =>
  replaced(module, /(?<![\w.])(0x[\da-f]+|\d+)l([iu])\b/gi, ([, digits, kind]) => `${kind}64(${digits})`);

/** Resolves modules for the linker, and keeps the text of each. */
export class Modules {
  /** The path of the shader's own module. */
  readonly main: string;
  /** By the module's path, which is also the name that the linker knows its file by. */
  readonly texts = new Map<string, Traced>();
  private readonly trees = new Map<string, WeslAST | undefined>();
  private readonly root: string;

  constructor(
    private readonly wesl: Wesl,
    private readonly parseToml: ParseToml,
    own: Traced,
    private readonly path: string,
    private readonly settings: WeslSettings,
    private readonly files: Files,
  ) {
    const folders = [...foldersFrom(dirname(path))];
    const holdsShader = (root?: string) => root !== undefined && folders.includes(root);
    const manifest = folders.find((folder) => isFile(join(folder, 'wesl.toml')));
    const roots = [settings.root, ...Object.values(settings.packages ?? {}), manifest && this.rootIn(manifest)];
    const top = folders.findIndex((folder) => isFile(join(folder, 'package.json')));
    const usual = folders.slice(0, top < 0 ? undefined : top).find((folder) => USUAL_ROOTS.includes(basename(folder)));
    this.root = roots.find(holdsShader) ?? usual ?? folders[0];
    const parts = relative(this.root, path)
      .replace(/\.w[ge]sl$/i, '')
      .split(sep);
    this.main = ['package', ...parts].join('::');
    this.read(this.main, own);
  }

  /** The root of the package in a folder. */
  private rootIn(folder: string): string {
    const manifest = this.files.first([join(folder, 'wesl.toml')]);
    if (!manifest) return USUAL_ROOTS.map((name) => join(folder, name)).find(isFolder) ?? folder;
    try {
      const { root, weslRoot, package: table } = this.parseToml(this.files.text(manifest).text);
      return resolve(folder, String(root ?? weslRoot ?? (table as { root?: string })?.root ?? 'shaders'));
    } catch (cause) {
      throw new ProjectError(`${shortPath(manifest)}: ${(cause as Error).message}`, { cause });
    }
  }

  /** A package that the settings do not name may lie beside a folder that holds the shader, as the crates of a workspace do. */
  private rootOf(name: string): string | undefined {
    const { packages = {} } = this.settings;
    if (name === 'package') return this.root;
    if (Object.hasOwn(packages, name)) return packages[name];
    const places = [...foldersFrom(this.root)].flatMap((folder) => [join(folder, name), join(folder, 'crates', name)]);
    const folder = places.find(
      (place) => ['wesl.toml', 'Cargo.toml'].some((file) => isFile(join(place, file))) || isFolder(join(place, 'src')),
    );
    return folder && this.rootIn(folder);
  }

  private fromFolder([name, ...parts]: string[]): Traced | undefined {
    const root = this.rootOf(name);
    const stem = root && join(root, ...(parts.length > 0 ? parts : ['lib']));
    const found = stem && this.files.first([`${stem}.wesl`, `${stem}.wgsl`]);
    return found ? tracedOf(this.files.text(isAbsolute(this.path) ? found : shortPath(found))) : undefined;
  }

  /** A package on npm is a module that exports the text of its shaders, perhaps with one such module for each. */
  private fromNpm(parts: string[]): Traced | undefined {
    const [name, ...rest] = parts;
    const stem = rest.join('/') || 'lib';
    const search = ({ name: own, modules, dependencies = [] }: WeslBundle): string | undefined => {
      const key = own === name && Object.keys(modules).find((key) => key.replace(/^\.\/|\.w[ge]sl$/g, '') === stem);
      return key ? modules[key] : dependencies.map(search).find((text) => text !== undefined);
    };
    const prefixes = parts.map((_, i) => parts.slice(0, parts.length - i).join('/'));
    for (const specifier of prefixes.flatMap((prefix) => [...this.wesl.npmNameVariations(prefix)])) {
      const path = resolvePackage(specifier, this.path);
      const bundle = path && /weslBundle/.test(path) ? createRequire(path)(path).default : undefined;
      const text = bundle && search(bundle);
      if (text !== undefined) return tracedOf({ name: `${name}/${stem}.wesl`, text });
    }
    return undefined;
  }

  resolveModule(modulePath: string): WeslAST | undefined {
    if (this.trees.has(modulePath)) return this.trees.get(modulePath);
    const parts = modulePath.split('::');
    // A package may call itself by its name, and its modules are still the same ones.
    if (parts[0] !== 'package' && this.rootOf(parts[0]) === this.root)
      return this.resolveModule(['package', ...parts.slice(1)].join('::'));
    const text = (parts[0] === 'package' ? undefined : this.fromNpm(parts)) ?? this.fromFolder(parts);
    if (text) this.read(modulePath, text);
    else this.trees.set(modulePath, undefined);
    return this.trees.get(modulePath);
  }

  /** The module that is to declare the item at a path, which the module `from` has written. */
  holderOf(path: string[], from: string): WeslAST | undefined {
    const module = this.holderPathOf(path, from);
    return module ? this.resolveModule(module) : undefined;
  }

  private holderPathOf(path: string[], from: string): string {
    return this.wesl.resolveModulePath(path.slice(0, -1), from.split('::')).join('::');
  }

  private read(modulePath: string, written: Traced): void {
    const parse = (src: string) => this.wesl.parseSrcModule({ modulePath, debugFilePath: modulePath, src });
    const freeIn = (tree: WeslAST) => freeNamesIn(this.wesl, tree).filter(({ path }) => path.length === 1).length;
    let text = withoutBlocks(withoutLongLiterals(written), 'declarations');
    let tree = parse(text.text);
    // wesl finds the variables of a guarded block after its end, but writes the block as a scope. That stands, unless
    // the module then lacks a name.
    const scoped = withoutGuardsOnBlocks(text.text);
    if (scoped && freeIn(parse(scoped)) > freeIn(tree)) {
      text = withoutBlocks(text, 'statements');
      tree = parse(text.text);
    }
    attachAttributes(tree.rootScope);
    this.texts.set(modulePath, text);
    this.trees.set(modulePath, tree);
  }

  errorAt(modulePath: string, start: number, end: number, code: string, message: string): FileDiagnostic {
    const text = this.texts.get(modulePath);
    const range = text
      ? rangeOf(text, { start, end })
      : rangeOf(this.texts.get(this.main) as Traced, { start: 0, end: 0 });
    return { severity: 'error', code, message, ...range };
  }

  /** The text of each module that the shader may import under any conditions, by the path that it is asked for by. */
  closure(): Record<string, string> {
    const trees = new Map([[this.main, this.resolveModule(this.main) as WeslAST]]);
    for (const { imports, srcModule } of trees.values()) {
      const imported = imports.flatMap(pathsIn);
      const inline = (srcModule.src.match(/\w+(?:::\w+)+/g) ?? []).flatMap((text) => {
        const [first, ...rest] = text.split('::');
        return [[first], ...imported.flatMap(([name, ...path]) => (name === first ? [path] : []))].map((head) => [
          ...head,
          ...rest,
        ]);
      });
      for (const path of [...imported.map(([, ...path]) => path), ...inline]) {
        const module = this.holderPathOf(path, srcModule.modulePath);
        const tree = module ? this.resolveModule(module) : undefined;
        if (tree) trees.set(module, tree);
      }
    }
    return Object.fromEntries(Array.from(trees, ([path, { srcModule }]) => [path, srcModule.src]));
  }
}
