// The capabilities that carried instructions and types need. Source in SPIR-V has declared its own.
import {
  carriedOpcodeOf,
  componentTypeOf,
  isCarriedAs,
  isHeldJointly,
  isNonUniformIndex,
  widthOfFormat,
} from '../../ir/carried';
import { isLong } from '../../ir/evaluate/other-widths';
import { NONE, Node, operand, operandCount, typeOf } from '../../ir/nodes';
import { elementOf, typeOpcodeOf } from '../../ir/type-table';
import { Capability, Spv } from '../../shared/spirv-grammar';
import { isScalar, lanesOf, scalarBytes, Type } from '../../shared/types';
import { requireCapability } from './header';

/** Pairs of an opcode and the capability for those from there to the next pair's. */
// biome-ignore format: a row for each pair
const BY_OPCODE: i32[] = [
  Spv.ImageQueryLod, Capability.ImageQuery,
  Spv.ImageQuerySamples + 1, Capability.Shader,
  Spv.GroupNonUniformInverseBallot, Capability.GroupNonUniformBallot,
  Spv.GroupNonUniformShuffle, Capability.Shader,
  Spv.GroupNonUniformIAdd, Capability.GroupNonUniformArithmetic,
  Spv.GroupNonUniformQuadBroadcast, Capability.Shader,
  Spv.BitcastExtractEXT, Capability.BitcastExtractEXT,
  Spv.BitcastExtractEXT + 1, Capability.Shader,
  Spv.GroupNonUniformRotateKHR, Capability.GroupNonUniformRotateKHR,
  Spv.GroupNonUniformRotateKHR + 1, Capability.Shader,
  Spv.SDot, Capability.DotProduct,
  Spv.TypeCooperativeMatrixKHR, Capability.CooperativeMatrixKHR,
  Spv.CooperativeMatrixLengthKHR + 1, Capability.Shader,
  Spv.CooperativeMatrixConvertUseEXT, Capability.CooperativeMatrixConversionsNV,
  Spv.CooperativeMatrixConvertUseEXT + 1, Capability.Shader,
  Spv.TypeCooperativeMatrixNV, Capability.CooperativeMatrixNV,
  Spv.CooperativeMatrixLengthNV + 1, Capability.Shader,
  Spv.CooperativeMatrixReduceEXT, Capability.CooperativeMatrixReductionsEXT,
  Spv.CooperativeMatrixLoadTensorNV, Capability.CooperativeMatrixTensorAddressingNV,
  Spv.CooperativeMatrixPerElementOpEXT, Capability.CooperativeMatrixPerElementOperationsEXT,
  Spv.TypeTensorLayoutNV, Capability.TensorAddressingNV,
  Spv.CooperativeMatrixTransposeNV, Capability.CooperativeMatrixConversionsNV,
  Spv.CooperativeMatrixTransposeNV + 1, Capability.Shader,
];

function requireForOpcode(opcode: Spv, user: Node): void {
  let capability = Capability.Shader;
  for (let i = 0; i < BY_OPCODE.length && BY_OPCODE[i] <= opcode; i += 2) capability = BY_OPCODE[i + 1];
  requireCapability(capability, user);
}

export function requireForType(type: Type): void {
  requireForOpcode(typeOpcodeOf(type), NONE);
  const isFormat = typeOpcodeOf(type) === Spv.TypeFloat;
  const float = isFormat ? type : componentTypeOf(type);
  if (!isCarriedAs(float, Spv.TypeFloat) || !(isFormat || isHeldJointly(type))) return;
  const width = widthOfFormat(float);
  if (width === 4) requireCapability(Capability.Float4EXT);
  else if (width === 8) requireCapability(isFormat ? Capability.Float8EXT : Capability.Float8CooperativeMatrixEXT);
  else requireCapability(isFormat ? Capability.BFloat16TypeKHR : Capability.BFloat16CooperativeMatrixKHR);
}

export function requireForInstruction(node: Node): void {
  const opcode = carriedOpcodeOf(node);
  const count = operandCount(node);
  const first = count > 0 ? typeOf(operand(node, 0)) : Type.Void;
  // A cluster has its size as a fourth operand.
  if (opcode >= Spv.GroupNonUniformIAdd && opcode <= Spv.GroupNonUniformLogicalXor && count === 4)
    requireCapability(Capability.GroupNonUniformClustered, node);
  else requireForOpcode(opcode, node);
  if (opcode >= Spv.SDot && opcode <= Spv.SUDotAccSat) requireCapability(capabilityForDot(first));
  if (isNonUniformIndex(node)) requireCapability(Capability.ShaderNonUniform);
  if (opcode === Spv.AtomicFAddEXT || opcode === Spv.AtomicFMinEXT || opcode === Spv.AtomicFMaxEXT)
    requireCapability(capabilityForFloatAtomic(opcode, typeOf(node)));
  if (opcode >= Spv.AtomicLoad && opcode <= Spv.AtomicXor && isLong(elementOf(first)))
    requireCapability(Capability.Int64Atomics);
}

function capabilityForDot(vector: Type): Capability {
  if (isScalar(vector)) return Capability.DotProductInput4x8BitPacked;
  return scalarBytes(vector) === 1 && lanesOf(vector) === 4
    ? Capability.DotProductInput4x8Bit
    : Capability.DotProductInputAll;
}

function capabilityForFloatAtomic(opcode: Spv, type: Type): Capability {
  const adds = opcode === Spv.AtomicFAddEXT;
  if (type === Type.F16) return adds ? Capability.AtomicFloat16AddEXT : Capability.AtomicFloat16MinMaxEXT;
  return (adds ? Capability.AtomicFloat32AddEXT : Capability.AtomicFloat32MinMaxEXT) + i32(type === Type.F64);
}
