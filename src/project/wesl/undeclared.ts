// Says what is wrong with a name that the linker cannot bind, and finds those that it could bind under no conditions.
import type { WeslAST } from 'wesl/core';
import type { FileDiagnostic } from '../../text/frame';
import { didYouMean } from '../../text/suggest';
import { withoutComments, wordsIn } from '../kinds';
import type { Modules } from './modules';
import { type FreeName, freeNamesIn, type Wesl } from './names';

/** What wgpu declares on native devices. An arm for those may use it, though WebGPU could not run that arm. */
const WGPU_NAME =
  /^([fiu]64|r64uint|push_constant|binding_array|textureAtomic\w+|acceleration_structure|ray_query|rayQuery\w+|Ray(Desc|Intersection)|RAY_(FLAG|QUERY)_\w+)$/;

/** Those of vectors, and of what the built-in functions return. */
const BUILTIN_MEMBER = /^([xyzw]{1,4}|[rgba]{1,4}|fract|whole|exp|old_value|exchanged)$/;

const suggesting = (error: FileDiagnostic, name: string, candidates: Iterable<string>): FileDiagnostic => {
  const help = didYouMean(name, [...new Set(candidates)]);
  return help ? { ...error, help } : error;
};

export function explain({ path, srcModule, start, end, statement }: FreeName, modules: Modules): FileDiagnostic {
  const { modulePath, src } = srcModule;
  const [from, name] = [path.slice(0, -1).join('::'), path[path.length - 1]];
  const atUse = (code: string, message: string) => modules.errorAt(modulePath, start, end, code, message);
  if (!from) {
    const error = atUse('unknown-name', `'${name}' is not declared`);
    if (WGPU_NAME.test(name)) return { ...error, help: "it is an extension of wgpu's, which WebGPU lacks" };
    return suggesting(error, name, wordsIn(withoutComments(src)));
  }
  if (from === 'constants') {
    const help = "give it in the 'wesl' setting, under constants";
    return { ...atUse('unknown-name', `'constants::${name}' has no value`), help };
  }
  const module = modules.holderOf(path, modulePath);
  const [code, message] = module
    ? ['unknown-name', `'${name}' is not declared in ${from}`]
    : ['invalid-include', `cannot find the module '${from}'`];
  const [first, ...rest] = src.slice(start, end).split('::');
  let error = atUse(code, message);
  // The fault is in the import, unless that gives a module which is there.
  if (statement && (!module || rest.length === 0)) {
    const item = new RegExp(`(?<![\\p{XID_Continue}])${first.trim()}\\s*[,;}]`, 'u');
    const at = statement.start + Math.max(0, withoutComments(src.slice(statement.start, statement.end)).search(item));
    error = modules.errorAt(modulePath, at, at + first.length, code, message);
  }
  return module ? suggesting(error, name, wordsIn(withoutComments(module.srcModule.src))) : error;
}

/** Which struct a value has may depend on the conditions, so a member of any will do. */
function unknownMembers(code: string, modules: Modules): FileDiagnostic[] {
  const membersIn = (texts: string[]) =>
    new Set(
      texts
        .flatMap((text) => withoutComments(text).match(/\bstruct\s[^}]*/g) ?? [])
        .flatMap((struct) => struct.match(/\p{XID_Continue}+(?=\s*:)/gu) ?? []),
    );
  const linked = membersIn(Array.from(modules.texts.values(), ({ text }) => text));
  const uses = [...code.matchAll(/(?<!\b\d\w*\.)(?<=\.)\p{XID_Start}\p{XID_Continue}*/gu)].filter(
    ([name]) => !BUILTIN_MEMBER.test(name) && !linked.has(name),
  );
  if (uses.length === 0) return [];
  const texts = Object.values(modules.closure());
  // The members of wgpu's own structs are not known here.
  if (texts.some((text) => /\brayQuery/.test(text))) return [];
  const members = membersIn(texts);
  return uses
    .filter(([name]) => !members.has(name))
    .map(({ 0: name, index }) => {
      const message = `no struct has a member '${name}'`;
      const error = modules.errorAt(modules.main, index, index + name.length, 'unknown-member', message);
      return suggesting(error, name, members);
    });
}

/** In the shader's own file. They are warnings, since the host may never select the arms that have them. */
export function neverDeclared(wesl: Wesl, modules: Modules): FileDiagnostic[] {
  const tree = modules.resolveModule(modules.main) as WeslAST;
  const code = withoutComments(tree.srcModule.src);
  if (!/@if\b/.test(code) || tree.diagnostics.length > 0) return [];
  const isDeclared = ({ path }: FreeName) => {
    if (path.length === 1) return WGPU_NAME.test(path[0]);
    if (path[0] === 'constants') return true;
    const module = modules.holderOf(path, modules.main);
    if (!module || module.diagnostics.length > 0) return module !== undefined;
    return wesl.findAllRootDecls(module.rootScope).some(({ originalName }) => originalName === path.at(-1));
  };
  const names = freeNamesIn(wesl, tree).filter((name) => !isDeclared(name));
  // A module that is missing may have any member.
  const members = names.some(({ path }) => path.length > 1) ? [] : unknownMembers(code, modules);
  return [...names.map((name) => explain(name, modules)), ...members].map((error) => ({
    ...error,
    severity: 'warning',
    message: `under any conditions, ${error.message}`,
  }));
}
