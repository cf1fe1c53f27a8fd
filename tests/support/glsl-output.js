// What the tests ask of written GLSL, by reading it again.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Flag } from '../../assembly/shared/stream';
import { isFloat, isScalar, isVector, scalarOf, Type } from '../../assembly/shared/types';
import { GLSL_TARGET } from '../../src/driver/targets/glsl';
import { OP_NAMES } from '../../src/ir/enum-names';
import { prepareStage } from '../../src/pipeline';
import { inCore } from './passes.js';
import { readGlsl } from './read.js';

/** The places, as text, where the shader has what the vector-scalar workaround avoids. */
export function vectorScalarPatterns(code, stage) {
  const { module } = readGlsl(code, { stage });
  const isProduct = (node) =>
    module.op(node) === Op.Convert
      ? isProduct(module.operand(node, 0))
      : [Op.Mul, Op.Div].includes(module.op(node)) && module.type(node) === Type.F32;
  const start = (node) => module.span(node) >>> 8;
  // A variable that is never assigned to reads as its value, which then stands earlier in the text.
  const fills = (splat) => isProduct(module.operand(splat, 0)) && start(module.operand(splat, 0)) >= start(splat);
  const isConstructor = (splat) => /^[biu]?vec\d\(/.test(code.slice(start(splat)));
  const mixes = (sum) =>
    isVector(module.type(sum)) &&
    isFloat(module.type(sum)) &&
    module.operands(sum).some((operand) => isScalar(module.type(operand)));
  const splats = module.nodesOf(Op.Splat).filter((splat) => isConstructor(splat) && fills(splat));
  return [...module.nodesOf(Op.Add).filter(mixes), ...splats].map((node) => code.substr(start(node), 60));
}

/** By node, whether anything with an effect needs it. */
function liveNodes(module) {
  const isLive = [];
  for (let node = module.nodeCount; node > 0; node--) {
    if (!isLive[node] && !has(module.op(node), Trait.Effect | Trait.Marker | Trait.Terminator)) continue;
    for (const operand of module.operands(node)) isLive[operand] = true;
  }
  return isLive;
}

/** The kinds of arithmetic below `highp`, such as `mul float mediump`, with how often each is done. */
function lowArithmetic(module) {
  const isLive = liveNodes(module);
  const counts = {};
  for (let node = 1; node <= module.nodeCount; node++) {
    const op = module.op(node);
    const precision = module.flags(node) & Flag.Precision;
    if (!isLive[node] || !precision || !has(op, Trait.Calculates) || op === Op.Convert || op === Op.Bitcast) continue;
    const scalar = scalarOf(module.type(module.operand(node, 0)));
    if (scalar === Type.Bool) continue;
    // A writer may turn a comparison round.
    const name = has(op, Trait.Comparison) ? 'compare' : OP_NAMES[op];
    const kind = `${name} ${isFloat(scalar) ? 'float' : 'int'} ${precision === Flag.Lowp ? 'lowp' : 'mediump'}`;
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return counts;
}

/** The arithmetic below `highp` in the optimised IR, and in the text that is written for it. */
export function precisionsBeforeAndAfter(source, stage, level, minify) {
  const unit = { ...readGlsl(source, { stage }), source };
  const target = GLSL_TARGET.capabilities(unit);
  let code;
  const { module } = inCore([unit.module], { level, target }, ({ passes, core }, job) => {
    prepareStage(passes, job);
    ({ code } = GLSL_TARGET.write(core, unit, { minify }));
  });
  return [module, readGlsl(code, { stage }).module].map(lowArithmetic);
}
