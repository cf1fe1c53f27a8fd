// OpenGL and Vulkan share the later versions of GLSL, but not their depth range, Y axis or provoking vertex. The
// differences that tell them apart are those of GL_KHR_vulkan_glsl, "Overview".
import { Word } from '../../../../build/generated/glsl-words';
import { innermostOf, isHandleType } from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { Fact } from '../../../shared/glsl-reading';
import { Space, TextureFlag } from '../../../shared/types';
import { isEs, isWebGl, noteFact, version } from '../dialect';
import { globalAt, globalSteps, Variable } from './entities';
import { namesSets } from './interface';
import { isStructType, isTextureWith } from './types';

/** Desktop GLSL before this has `binding` only by an extension, and nobody writes for Vulkan without it. */
const FIRST_WITH_BINDINGS = 420;

/** Tells the host whose shader it is, if anything in it says. */
export function noteApi(): void {
  let isVulkans = namesSets;
  let isOpenGls = false;
  let isOld = !isEs && version < FIRST_WITH_BINDINGS;
  for (let i = 0; i < globalSteps.length; i++) {
    const variable = globalAt(i);
    if (isOnlyVulkans(variable)) isVulkans = true;
    if (isOnlyOpenGls(variable)) isOpenGls = true;
    if (variable.hasAttribute(Attribute.Binding)) isOld = false;
  }
  if (isWebGl() || isVulkans || isOld || isOpenGls) noteFact(Fact.Api, i32(isVulkans));
}

function isOnlyVulkans(variable: Variable): bool {
  const name = variable.name;
  return (
    (isHandleType(variable.type) &&
      !isTextureWith(innermostOf(variable.type), TextureFlag.Combined | TextureFlag.Storage)) ||
    variable.space === Space.Immediate ||
    variable.hasAttribute(Attribute.Id) ||
    name === Word.GlVertexIndex ||
    name === Word.GlInstanceIndex ||
    name === Word.GlViewIndex
  );
}

function isOnlyOpenGls(variable: Variable): bool {
  const space = variable.space;
  if (variable.hasAttribute(Attribute.Builtin)) return variable.name === Word.GlVertexID;
  if (space === Space.Uniform || space === Space.Storage) return !variable.hasAttribute(Attribute.Binding);
  return (
    space >= Space.Input && !variable.hasAttribute(Attribute.Location) && !isStructType(innermostOf(variable.type))
  );
}
