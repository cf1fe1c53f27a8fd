// What the builds of the core change in the AssemblyScript compiler.
import { DecoratorFlags } from 'assemblyscript';
import { Transform } from 'assemblyscript/transform';

/** In Binaryen's expressions. */
const MAX_ACCESSOR_SIZE = 20;
const MAX_CONTAINER_METHOD_SIZE = 45;

/** What every sweep calls for each node, though it is larger than an accessor. */
const CONTAINER_METHOD = /#(get|set|push)$/;

/** The code that runs once in a compile, or on little of it, so that its size matters more than its speed. */
const COLD =
  /^assembly\/(legalize|text|wgsl|glsl|spirv|ir\/(evaluate|load|save|layout|findings)|passes\/(specialize|drop|mark|private|flatten|lower-returns|unroll|shrink-vector-arrays|dead-variables)|analysis\/(verify|typing|uniformity|influence|steady|glsl|text|held|constant))/;
/** Of that, the code that runs for each token that is read or written. */
const PER_TOKEN =
  /\/(wgsl\/read\/parse|glsl\/read\/(tokens|words|preprocess\/(scanner|expander)|check\/(tape|cursor))|text\/(output|literals|plan))\//;

/** The functions of the runtime that assembly/support/arena.ts stands in for. */
const ALLOCATORS = { __new: 'newObject', __renew: 'resizeObject' };

/** Constant tables, which a build has only if it reads them. TypeScript does not allow `@lazy` on a constant. */
const OPTIONAL_TABLE = /\/(spirv-tables|spirv-spellings|shape-runs)\/[A-Z_]+$/;

export default class CoreTransform extends Transform {
  afterInitialize({ elementsByName }) {
    for (const [builtin, own] of Object.entries(ALLOCATORS))
      elementsByName.set(builtin, elementsByName.get(`assembly/support/arena/${own}`));
    for (const [name, element] of elementsByName)
      if (OPTIONAL_TABLE.test(name)) element.decoratorFlags |= DecoratorFlags.Lazy;
  }

  /** Optimising for size leaves accessors such as `operand` as calls, which costs a third of the optimiser's time. */
  afterCompile(module) {
    if (this.program.options.optimizeLevelHint === 0) return;
    this.forgetSignsOfWholeLoads(module);
    module.runPasses(['simplify-locals', 'remove-unused-brs', 'vacuum']);
    this.inline(module, MAX_ACCESSOR_SIZE, () => true);
    this.inline(module, MAX_CONTAINER_METHOD_SIZE, (name) => CONTAINER_METHOD.test(name));
  }

  /**
   * The compiler marks the load of an `i32` as signed, which means nothing. But Binaryen 123 keeps the mark when it folds
   * `<u64><u32>` into such a load, and so extends the sign. The binary format has no place for the mark.
   */
  forgetSignsOfWholeLoads(module) {
    const { getDebugInfo, setDebugInfo } = this.binaryen;
    const keptNames = getDebugInfo();
    setDebugInfo(true);
    module.runPasses(['roundtrip']);
    setDebugInfo(keptNames);
  }

  /**
   * Inlines the chosen functions, up to a size, into the code that is not cold. Binaryen goes by size alone, so for the
   * while the others are padded until they are too large, and cold code is left with nothing but its padding.
   */
  inline(module, maxSize, isChosen) {
    const { getName, getBody, setBody } = this.binaryen.Function;
    const functions = Array.from({ length: module.getNumFunctions() }, (_, i) => module.getFunctionByIndex(i)).filter(
      getBody,
    );
    const names = functions.map(getName);
    const hidden = new Map();
    for (const [i, each] of functions.entries()) {
      const isCold = COLD.test(names[i]) && !PER_TOKEN.test(names[i]);
      if (isCold) hidden.set(each, getBody(each));
      if (!isCold && isChosen(names[i])) continue;
      const padding = Array.from({ length: maxSize }, () => module.nop());
      setBody(
        each,
        module.block(null, [...padding, isCold ? module.unreachable() : getBody(each)], this.binaryen.auto),
      );
    }
    // A function that only cold code calls would seem unused.
    for (const name of names) module.addFunctionExport(name, name);
    this.binaryen.setAlwaysInlineMaxSize(maxSize);
    module.runPasses(['inlining-optimizing']);
    for (const name of names) module.removeExport(name);
    for (const [each, body] of hidden) setBody(each, body);
  }
}
