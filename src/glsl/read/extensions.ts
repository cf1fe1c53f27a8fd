import { expand } from '../words';

const BY_VERSION: Record<number, string> = {
  100: 'GL_OES_standard_derivatives GL_EXT_{shader_texture_lod,frag_depth,draw_buffers} GL_ANGLE_multi_draw',
  300: 'GL_ANGLE_{multi_draw,clip_cull_distance} GL_OVR_multiview2',
  450: `GL_ARB_{separate_shader_objects,shading_language_420pack,shader_draw_parameters} GL_GOOGLE_include_directive
GL_GOOGLE_cpp_style_line_directive GL_EXT_{samplerless_texture_functions,control_flow_attributes,multiview}
GL_{EXT,OES}_{shader_io_blocks,texture_cube_map_array} GL_OES_sample_variables
GL_KHR_shader_subgroup_{basic,vote,arithmetic,ballot,shuffle,shuffle_relative,quad}`,
};

const lists: Record<number, string[]> = {};

/** The extensions that a version may enable. Each is also a predefined macro. */
export function extensionsOf(version: number): readonly string[] {
  lists[version] ??= expand(BY_VERSION[version] ?? BY_VERSION[450]);
  return lists[version];
}
