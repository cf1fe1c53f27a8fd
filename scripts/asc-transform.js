// What the builds of the core change in the AssemblyScript compiler.
import { Transform } from 'assemblyscript/transform';

/** In Binaryen's expressions. */
const MAX_ACCESSOR_SIZE = 20;

/** The folders whose code runs once in a compile, so that its size matters more than its speed. */
const COLD = /^assembly\/(?!wgsl\/read\/parse\/)(legalize|text|wgsl|glsl|spirv)\//;

/** The functions of the runtime that assembly/support/arena.ts stands in for. */
const ALLOCATORS = { __new: 'newObject', __renew: 'resizeObject' };

export default class CoreTransform extends Transform {
  afterInitialize({ elementsByName }) {
    for (const [builtin, own] of Object.entries(ALLOCATORS))
      elementsByName.set(builtin, elementsByName.get(`assembly/support/arena/${own}`));
  }

  /** Optimising for size leaves accessors such as `operand` as calls, which costs a tenth of a compile. */
  afterCompile(module) {
    if (this.program.options.optimizeLevelHint === 0) return;
    module.runPasses(['simplify-locals', 'remove-unused-brs', 'vacuum']);
    this.binaryen.setAlwaysInlineMaxSize(MAX_ACCESSOR_SIZE);
    this.withColdCodeHidden(module, () => module.runPasses(['inlining-optimizing']));
  }

  /** Binaryen can exempt a callee from inlining, but not a caller. */
  withColdCodeHidden(module, work) {
    const { getName, getBody, setBody } = this.binaryen.Function;
    const functions = Array.from({ length: module.getNumFunctions() }, (_, i) => module.getFunctionByIndex(i));
    const names = functions.map(getName);
    const cold = functions.filter((_, i) => COLD.test(names[i]));
    const bodies = cold.map(getBody);
    // A stand-in has to be too large to be inlined itself, and a function that seems unused has to stay.
    const standIn = () => Array.from({ length: MAX_ACCESSOR_SIZE + 1 }, () => module.unreachable());
    for (const each of cold) setBody(each, module.block(null, standIn()));
    for (const name of names) module.addFunctionExport(name, name);
    work();
    for (const name of names) module.removeExport(name);
    for (const [i, each] of cold.entries()) setBody(each, bodies[i]);
  }
}
