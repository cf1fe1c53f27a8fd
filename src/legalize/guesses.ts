// Finds results that would change between OpenGL and the other APIs in a way that only the host can settle.
// The modules are optimised, so that what is dead does not count, and have their inputs and outputs as globals.
import { Builtin, Interpolation, Sampling, Stage } from '../../assembly/shared/attributes';
import { has, Op, Trait } from '../../assembly/shared/ops';
import { isInteger, isVector, lanesOf, Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import { type NodeId, swizzleLanes } from '../ir/node';
import { isSlopeInY } from './coordinates';
import { Inexpressible, useCounts } from './rewriter';
import { globalsIn, leavesOf } from './stage-variables';
import { findSteady } from './steady';
import { matchVaryings, varyingsIn } from './varyings';

const Y_CHOICES = `choose one:
flipY: 'canvas' to draw upright on a canvas, with the uniform sinterTargetHeight set to its height
flipY: 'texture' to draw to a texture, with the front face reversed
flipY: 'uniform' to do either, as the uniform sinterFlipSign says
flipY: 'none' if the host deals with it`;

const VERTEX_CHOICES = `choose one:
provokingVertex: 'first' if the host makes up for it, by the order of the vertices or with WEBGL_provoking_vertex
provokingVertex: 'either' if all the vertices of a primitive give the same value`;

const fragCoordOf = (module: Module): NodeId | undefined =>
  globalsIn(module, Space.Input).find((input) => module.attributes(input).builtin === Builtin.Position);

/** Cheap, and true of a module that is not optimised whenever `refuseDirectionOfY` could find something. */
export const mayDependOnY = (module: Module): boolean =>
  useCounts(module)[fragCoordOf(module) ?? 0] > 0 ||
  [Op.Dpdy, Op.DpdyCoarse, Op.DpdyFine].some((op) => module.hasAny(op));

export function refuseDirectionOfY(module: Module): void {
  const fragCoord = fragCoordOf(module);
  const isCoord = (node: NodeId): boolean =>
    node === fragCoord || (module.op(node) === Op.Load && module.operand(node, 0) === fragCoord);
  /** By node, the slope in Y that it is or holds. */
  const slopes: NodeId[] = [];
  for (let node = 1; node <= module.nodeCount; node++) {
    const op = module.op(node);
    const operands = module.operands(node);
    const slope = operands.map((operand) => slopes[operand]).find(Boolean);
    const scales = (op === Op.Mul || op === Op.Div) && !operands.every((operand) => slopes[operand]);
    if (slope && (has(op, Trait.Shuffle) || op === Op.Negate || scales)) slopes[node] = slope;
    else if (slope && !ignoresSigns(module, node, slopes)) throw dependsOnY(module, slope, 'this derivative');
    if (isSlopeInY(op)) slopes[node] = node;
    if (op !== Op.EntryPoint && !isCoord(node) && operands.some(isCoord) && !leavesOutY(module, node))
      throw dependsOnY(module, node, "the fragment's position");
  }
}

const dependsOnY = (module: Module, node: NodeId, what: string): Inexpressible =>
  new Inexpressible(
    module.span(node),
    `${what} depends on the direction of Y, which is upwards only in OpenGL and WebGL`,
    Y_CHOICES,
  );

function leavesOutY(module: Module, user: NodeId): boolean {
  const op = module.op(user);
  if (op === Op.Swizzle) return !swizzleLanes(module.immediate(user), lanesOf(module.type(user))).includes(1);
  const selector = op === Op.Element ? module.operand(user, 1) : user;
  return (op === Op.Extract || module.op(selector) === Op.Const) && module.immediate(selector) !== 1;
}

function ignoresSigns(module: Module, user: NodeId, slopes: NodeId[]): boolean {
  const op = module.op(user);
  const operands = module.operands(user);
  if (op === Op.Mul || op === Op.Dot) return operands[0] === operands[1];
  if (op !== Op.TextureSampleGrad && op !== Op.TextureSampleCompareGrad) return op === Op.Abs || op === Op.Length;
  // Only the gradients are vectors after the coordinates.
  return operands.every((operand, i) => !slopes[operand] || (i > 2 && isVector(module.type(operand))));
}

const stageOf = (module: Module): Stage | undefined => module.attributes(module.nodesOf(Op.EntryPoint)[0]).stage;

export function flatVaryingsOf(module: Module): NodeId[] {
  return varyingsIn(module, stageOf(module) === Stage.Vertex ? Space.Output : Space.Input).filter((global) =>
    leavesOf(module, global).some(
      ({ type, attributes }) =>
        (isInteger(type) || attributes.interpolation === Interpolation.Flat) && attributes.sampling !== Sampling.Either,
    ),
  );
}

/** `vertex` is the stage before a fragment stage, if they are linked. */
export function refuseProvokingVertex(module: Module, vertex?: Module): void {
  const uses = useCounts(module);
  const sender = stageOf(module) === Stage.Vertex ? module : vertex;
  const varies = sender && findVaryingOutputs(sender);
  const links = vertex && matchVaryings(vertex, module);
  for (const global of flatVaryingsOf(module)) {
    const output = links?.find(({ input }) => input === global)?.output ?? global;
    if (uses[global] === 0 || (varies && !varies.has(output))) continue;
    const message =
      "this flat value comes from a primitive's last vertex in OpenGL and WebGL, and elsewhere from its first";
    throw new Inexpressible(module.span(global), message, VERTEX_CHOICES);
  }
}

/** The variables that are given a value which may differ between the vertices of one instance. */
function findVaryingOutputs(module: Module): Set<NodeId> {
  const isSteady = findSteady(module);
  const main = module.operand(module.nodesOf(Op.EntryPoint)[0], 0);
  const varying = new Set<NodeId>();
  for (let node = 1, depth = 0, mayHaveLeft = false; node <= module.nodeCount; node++) {
    const op = module.op(node);
    if (op === Op.Function) mayHaveLeft = node !== main;
    depth += Number(has(op, Trait.Opens)) - Number(op === Op.End);
    mayHaveLeft ||= op === Op.Return;
    if (op !== Op.Store) continue;
    let [pointer, value] = module.operands(node);
    for (; has(module.op(pointer), Trait.Access); pointer = module.operand(pointer, 0))
      if (module.op(pointer) === Op.Element && !isSteady[module.operand(pointer, 1)]) value = pointer;
    if (depth > 1 || mayHaveLeft || !isSteady[value]) varying.add(pointer);
  }
  return varying;
}
