// What the builds of the core change in the AssemblyScript compiler.
import { Transform } from 'assemblyscript/transform';

/** In Binaryen's expressions. */
const MAX_ACCESSOR_SIZE = 20;
/** Larger ones stay apart, since an engine compiles a function whole when it is first called or first hot. */
const MAX_LONE_CALLEE_SIZE = 60;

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
    this.binaryen.setAlwaysInlineMaxSize(MAX_ACCESSOR_SIZE);
    this.binaryen.setOneCallerInlineMaxSize(MAX_LONE_CALLEE_SIZE);
    module.runPasses(['simplify-locals', 'remove-unused-brs', 'vacuum', 'inlining-optimizing']);
  }
}
