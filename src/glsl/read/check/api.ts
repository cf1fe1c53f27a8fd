// OpenGL and Vulkan share the later versions of GLSL, but not their depth range, Y axis or provoking vertex.
import { Kind, Space, TextureFlag } from '../../../../assembly/shared/types';
import type { Dialect } from '../../dialect';
import type { Variable } from '../program';
import type { Checker } from './checker';

/** Desktop GLSL before this has `binding` only by an extension, and nobody writes for Vulkan without it. */
const FIRST_WITH_BINDINGS = 420;

/** The differences are those of GL_KHR_vulkan_glsl, "Overview". A `set` has been noted where it stood. */
export function apiOf(c: Checker): Dialect['api'] {
  const { api, es, version } = c.dialect;
  if (c.isWebGl) return 'opengl';
  if (api || c.globals.some((variable) => isOnlyVulkans(c, variable))) return 'vulkan';
  const isOld =
    !es && version < FIRST_WITH_BINDINGS && c.globals.every(({ attributes }) => attributes.binding === undefined);
  return isOld || c.globals.some((variable) => isOnlyOpenGls(c, variable)) ? 'opengl' : undefined;
}

function isOnlyVulkans({ types }: Checker, { name, type, space, attributes }: Variable): boolean {
  const base = types.baseOf(type);
  const texture = types.textureOf(base);
  const isSeparate = texture
    ? !(texture.flags & (TextureFlag.Combined | TextureFlag.Storage))
    : types.kindOf(base) === Kind.Sampler;
  return (
    isSeparate ||
    space === Space.Immediate ||
    attributes.id !== undefined ||
    /^gl_(Vertex|Instance|View)Index$/.test(name)
  );
}

function isOnlyOpenGls({ types }: Checker, { name, type, space, attributes }: Variable): boolean {
  if (attributes.builtin !== undefined) return /^gl_(Vertex|Instance)ID$/.test(name);
  if (space === Space.Uniform || space === Space.Storage) return attributes.binding === undefined;
  return space >= Space.Input && attributes.location === undefined && types.kindOf(types.baseOf(type)) !== Kind.Struct;
}
