// The legalisers of resources that GLSL to GLSL needs.
export {};
