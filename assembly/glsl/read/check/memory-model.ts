// What an access has to say of itself. GL_KHR_memory_scope_semantics, "Mapping to SPIR-V".

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { isHandleType } from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { Takes } from '../../../shared/reading';
import { Capability, Scope as SpvScope } from '../../../shared/spirv-grammar';
import { MemoryAccess } from '../../../shared/spirv-tables';
import { Access, Space } from '../../../shared/types';
import { hasVulkanModel, isEnabled, isOpen, knowsVulkan, takes, useVulkanModel } from '../dialect';
import { kindAt, nameAt, tokenCount } from '../tokens';
import { codeOfWord } from '../words';
import { needCapability } from './carried-steps';
import { reject } from './cursor';
import { Variable } from './entities';
import { Qualifier } from './qualifiers';

/** Whether any access may need operands. */
export let hasOrderedMemory: bool = false;
/** Every kind of coherence is taken for the widest that the source names. */
let widestScope = SpvScope.QueueFamily;

/** The model applies from the first token on, so the words that call for it are looked for ahead. */
export function chooseMemoryModel(): void {
  let namesDevice = false;
  const mayNeedModel =
    isEnabled(Word.GlKhrMemoryScopeSemantics) ||
    isEnabled(Word.GlKhrCooperativeMatrix) ||
    isOpen(codeOfWord(Word.GlNvCooperativeMatrix));
  for (let token = 0; mayNeedModel && token < tokenCount; token++) {
    const name = nameAt(token);
    const isMatrix = name >= Word.Coopmat && name <= Word.UcoopmatNV && kindAt(token) === Word.TypeName;
    const isOfModel = name >= Word.GlSemanticsMakeAvailable && name <= Word.GlSemanticsVolatile;
    if (isMatrix || isOfModel || name === Word.GlScopeQueueFamily) useVulkanModel();
    if (name === Word.GlScopeDevice || name === Word.Devicecoherent) namesDevice = true;
  }
  hasOrderedMemory = hasVulkanModel;
  widestScope = hasVulkanModel && !namesDevice ? SpvScope.QueueFamily : SpvScope.Device;
  if (hasVulkanModel) needCapability(Capability.VulkanMemoryModel);
  if (hasVulkanModel && namesDevice) needCapability(Capability.VulkanMemoryModelDeviceScope);
}

/** `words` are those of a variable, or of a block and all its members. */
export function applyMemoryQualifiers(variable: Variable, words: Qualifier): void {
  if (!(words & (Qualifier.Coherent | Qualifier.Volatile))) return;
  const isVolatile = (words & Qualifier.Volatile) !== 0;
  if (isVolatile && (isHandleType(variable.type) || !knowsVulkan())) reject(Message.UnsupportedName, Word.Volatile);
  if (isVolatile && !takes(Takes.Everything)) reject(Message.OnlyForSpirv, Message.Quoted, Word.Volatile);
  if (hasVulkanModel && isHandleType(variable.type)) reject(Message.NotInVulkanModel);
  if (variable.space !== Space.Workgroup) variable.give(Attribute.Coherent);
  variable.isVolatile = isVolatile;
  if (isVolatile) hasOrderedMemory = true;
}

/** The memory operands of a load or a store, but for its alignment. */
export function accessMaskOf(variable: Variable, access: Access): MemoryAccess {
  const mask = variable.isVolatile ? MemoryAccess.Volatile : MemoryAccess.None;
  const isCoherent = variable.space === Space.Workgroup || variable.hasAttribute(Attribute.Coherent);
  if (!hasVulkanModel || !isCoherent) return mask;
  return (
    mask | MemoryAccess.NonPrivate | (access === Access.Read ? MemoryAccess.MakeVisible : MemoryAccess.MakeAvailable)
  );
}

/** Of those who share a space. */
export function scopeOfSpace(space: Space): i32 {
  return space === Space.Workgroup ? SpvScope.Workgroup : widestScope;
}
