#version 450
layout(std430, binding = 0) buffer Out { int o[]; };
layout(constant_id = 0) const int CASCADES = 0;
void main() { if (CASCADES > 0) o[0] = 1024 / CASCADES; o[1] = 5; }
