// The entry `sinter/three`: a library that Sinter has translated to WGSL, as functions of three.js's shading language.
// It holds no compiler, so a page whose libraries are translated at build time downloads only this.

/** What is needed of `three/tsl`. */
export interface Tsl<Callable> {
  wgsl(code: string, includes: never[]): unknown;
  wgslFn(code: string, includes: never[]): Callable;
}

export interface WgslFnsOptions {
  /**
   * Where the variables that are passed for `out` and `inout` parameters live. three.js makes them `private`, which is the
   * default, except in a `Fn` with a layout and in a compute shader with a barrier.
   */
  pointers?: 'private' | 'function';
}

interface Included {
  /** Its name in the shaders that three.js builds. */
  name: string;
  text: string;
  node: unknown;
}

/** For each copy of three.js, the declarations of every library so far, by their text. */
const registries = new WeakMap<object, Map<string, Included>>();

/** A name that no `.` or `@` precedes, and any `(` or `:` after it. */
const NAME = /(?<![\w.@])([A-Za-z_]\w*)(?=\s*([(:])?)/g;
const DECLARED_NAME = /\b(?:fn|struct|const|alias|override|var(?:<[^>]*>)?)\s*(\w+)/;

const isFunction = (declaration: string): boolean => /^fn\b/.test(declaration);

/** By name. Directives are left out, since three.js writes its own. */
function declarationsIn(code: string): Map<string, string> {
  const declarations = new Map<string, string>();
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of code.matchAll(/[{};]/g)) {
    depth += Number(mark === '{') - Number(mark === '}');
    if (depth > 0) continue;
    const text = code.slice(start, index + 1).trim();
    const name = DECLARED_NAME.exec(text)?.[1];
    if (name) declarations.set(name, text);
    start = index + 1;
  }
  return declarations;
}

/** Changes each mention of a declaration at module level. Members and parameters keep their names. */
function withNames(declaration: string, rename: (name: string, isCalled: boolean) => string): string {
  const endOfHead = isFunction(declaration) ? declaration.indexOf('{') : /^struct\b/.test(declaration) ? Infinity : 0;
  const parameters = new Set<string>();
  return declaration.replace(NAME, (_, name: string, after: string | undefined, at: number) => {
    const isOwn = at < endOfHead ? after === ':' : parameters.has(name);
    if (!isOwn) return rename(name, after === '(');
    parameters.add(name);
    return name;
  });
}

/** three.js parses no function without a result. It leaves `void` out again. */
const withResult = (fn: string): string => fn.replace(/^([^{]*\))\s*\{/, '$1 -> void {');

/** The same function for pointers to private variables, which it copies in and out as GLSL does. */
function adapterOf({ name, text }: Included): string {
  const head = text.slice(0, text.indexOf('{'));
  const parameters = [...head.matchAll(/(\w+):\s*(ptr<)?/g)];
  const pointers = parameters.flatMap(([, parameter, isPointer]) => (isPointer ? parameter : []));
  const passed = parameters.map(([, parameter, isPointer]) => (isPointer ? `&${parameter}__` : parameter));
  const hasResult = head.includes('->');
  return [
    `${head.replace(name, `${name}__private`).replaceAll('ptr<function', 'ptr<private')}{`,
    ...pointers.map((pointer) => `  var ${pointer}__ = *${pointer};`),
    `  ${hasResult ? 'let return__ = ' : ''}${name}(${passed.join(', ')});`,
    ...pointers.map((pointer) => `  *${pointer} = ${pointer}__;`),
    hasResult ? '  return return__;\n}' : '}',
  ].join('\n');
}

/**
 * Each function of a translated library by its name, as `wgslFn` gives it. A shader that calls one gets just what that
 * needs. Libraries share the declarations that they have in common, and the rest cannot clash.
 */
export function wgslFns<Callable>(
  code: string,
  { wgsl, wgslFn }: Tsl<Callable>,
  { pointers = 'private' }: WgslFnsOptions = {},
): Record<string, Callable> {
  const declarations = declarationsIn(code);
  const registry = registries.get(wgslFn) ?? new Map<string, Included>();
  registries.set(wgslFn, registry);
  const known = new Map<string, Included>();

  function register(key: string, name: string, text: string, includes: unknown[]): Included {
    const nodes = includes as never[];
    if (!registry.has(key))
      registry.set(key, { name, text, node: isFunction(text) ? wgslFn(withResult(text), nodes) : wgsl(text, nodes) });
    return registry.get(key) as Included;
  }

  function include(name: string, user: string): Included {
    const declaration = declarations.get(name) as string;
    if (declaration.startsWith('@') || declaration.startsWith('override')) {
      const member = new RegExp(`\\b${name}\\.(\\w+)`).exec(declarations.get(user) as string)?.[1];
      throw new RangeError(`'${user}' uses '${member ?? name}', which three.js cannot bind; make that a parameter`);
    }
    const includes = new Set<unknown>();
    const textAs = (ownName: string) =>
      withNames(declaration, (other, isCalled) => {
        const found = declarations.get(other);
        if (found === undefined || (isFunction(found) && !isCalled)) return other;
        if (other === name) return ownName;
        const included = known.get(other) ?? include(other, name);
        includes.add(included.node);
        return included.name;
      });
    // Two libraries may have variables that look alike, and each has to keep its own.
    const key = textAs(name) + (/^var\b/.test(declaration) ? registry.size : '');
    const unique = `glsl${registry.size}_${name}`;
    const included = register(key, unique, textAs(unique), [...includes]);
    known.set(name, included);
    return included;
  }

  function callable(name: string): unknown {
    const fn = known.get(name) ?? include(name, name);
    if (pointers === 'function' || !/^[^{]*ptr</.test(fn.text)) return fn.node;
    const adapter = adapterOf(fn);
    return register(adapter, '', adapter, [fn.node]).node;
  }

  // Getters, so that one function that cannot be used does not take the others with it.
  const functions: Record<string, Callable> = {};
  for (const [name, declaration] of declarations) {
    const get = () => callable(name);
    if (isFunction(declaration)) Object.defineProperty(functions, name, { get, enumerable: true });
  }
  return functions;
}
