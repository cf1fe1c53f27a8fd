// An asc transform. Optimising for size leaves accessors such as `operand` as calls, which costs a tenth of a compile.
import { Transform } from 'assemblyscript/transform';

/** In Binaryen's expressions. */
const MAX_ACCESSOR_SIZE = 20;
/** Larger ones stay apart, since an engine compiles a function whole when it is first called or first hot. */
const MAX_LONE_CALLEE_SIZE = 60;

export default class InlineAccessors extends Transform {
  afterCompile(module) {
    this.binaryen.setAlwaysInlineMaxSize(MAX_ACCESSOR_SIZE);
    this.binaryen.setOneCallerInlineMaxSize(MAX_LONE_CALLEE_SIZE);
    module.runPasses(['simplify-locals', 'remove-unused-brs', 'vacuum', 'inlining-optimizing']);
  }
}
