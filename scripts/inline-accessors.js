// An asc transform. Optimising for size leaves accessors such as `operand` as calls, which costs a tenth of a compile.
import { Transform } from 'assemblyscript/transform';

/** In Binaryen's expressions. */
const MAX_ACCESSOR_SIZE = 20;

export default class InlineAccessors extends Transform {
  afterCompile(module) {
    this.binaryen.setAlwaysInlineMaxSize(MAX_ACCESSOR_SIZE);
    module.runPasses(['simplify-locals', 'remove-unused-brs', 'vacuum', 'inlining-optimizing']);
  }
}
