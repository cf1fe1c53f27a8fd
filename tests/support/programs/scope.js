import { holds } from './types.js';

/**
 * What the generator knows at one point of a function. A variable has its `text` and `type`, and may have:
 *   space      its address space, if it can be assigned to
 *   root       the variable whose memory it is, if that is another
 *   isUniform  WGSL's analysis finds it uniform
 *   isFixed    it is a constant or override expression
 *   name       if an inner declaration may shadow it
 */
export class Scope {
  variables = [];
  /** Expressions that name nothing from a deeper scope, and so may be repeated here. */
  expressions = [];

  /** The `flow` has `isUniform`, and the constructs that `break`, `continue` and `return` would leave. */
  constructor(parent, flow) {
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.flow = { ...parent?.flow, ...flow };
  }

  get chain() {
    return [this, ...(this.parent?.chain ?? [])];
  }

  declare(variable) {
    const declared = { ...variable, depth: this.depth };
    declared.root ??= declared;
    this.variables.push(declared);
    return declared;
  }

  visible() {
    const inherited = this.parent?.visible() ?? [];
    return [...inherited.filter((outer) => !this.variables.some(({ text }) => text === outer.text)), ...this.variables];
  }

  holding(type, filter = () => true) {
    return this.visible().filter((variable) => holds(variable.type, type) && filter(variable));
  }

  remember(expression) {
    this.chain.find(({ depth }) => depth <= Math.max(expression.depth, 1)).expressions.push(expression);
  }

  remembered() {
    return this.chain.flatMap(({ expressions }) => expressions);
  }

  /** A jump under a divergent condition would make the rest of its target divergent. */
  mayLeave(target) {
    return target !== undefined && (this.flow.isUniform || !target.isUniform);
  }
}
