#version 450
layout(depth_greater) out float gl_FragDepth;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1); }
