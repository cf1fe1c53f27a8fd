// A block that has become an array of words has the same bytes, and it is the source's type that says what they mean.
import type { Outline } from '../ir/outline';
import { reflectModule } from './module';
import type { Reflection, TypeInfo, VariableInfo } from './reflection';

const innermostOf = (type: TypeInfo): TypeInfo => (type.format ? innermostOf(type.format) : type);

/** Gives each such block its source's type, in place. */
export function restoreWordBlocks(reflection: Reflection, source: () => Outline): Reflection {
  const { glsl, uniforms, storage, immediates } = reflection;
  if (!glsl?.wordBlocks) return reflection;
  const original = reflectModule(source());
  const sourceTypes = [...original.uniforms, ...original.storage, ...original.immediates].map(({ type }) =>
    innermostOf(type),
  );
  const structs = new Set(reflection.structs);

  function addStructs(type: TypeInfo): void {
    if (!type.members || structs.has(type)) return;
    for (const member of type.members) addStructs(innermostOf(member.type));
    structs.add(type);
  }

  function restore(variable: VariableInfo, name: string | undefined): void {
    const type = glsl?.wordBlocks?.includes(name as string) && sourceTypes.find((each) => each.name === name);
    if (!type) return;
    structs.delete(variable.type);
    addStructs(type);
    // The words may reach past the source's last byte.
    Object.assign(variable, { type, size: Math.max(type.size, variable.size) });
  }

  // The output may have other names, so its binding finds a buffer. An element of an array is `Lights[1]`.
  for (const buffer of [...uniforms, ...storage]) {
    const block = glsl.blocks.find(({ group, binding }) => group === buffer.group && binding === buffer.binding);
    restore(buffer, block?.name.split('[')[0]);
  }
  if (immediates.length === original.immediates.length)
    for (const [i, immediate] of immediates.entries()) restore(immediate, original.immediates[i].type.name);
  return { ...reflection, structs: [...structs] };
}
