#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int ROWS = 2;
layout(constant_id = 2) const bool PADS = false;
const int SLOTS = ROWS + 1;
const uint WIDTH = gl_WorkGroupSize.x * 2 + (PADS ? 1 : 0);
shared float tile[ROWS][WIDTH];
layout(binding = 0) buffer Data { float values[]; };
float total(float row[SLOTS]) {
  float sum = 0.0;
  [[unroll]] for (int i = 0; i < row.length(); i++) sum += row[i];
  return sum;
}
void main() {
  float row[SLOTS];
  [[dont_unroll]] for (int i = 0; i <= ROWS; i++) row[i] = values[i];
  tile[0][gl_LocalInvocationIndex] = total(row);
  barrier();
  [[dont_flatten]] if (tile[0][0] > 0.0) values[gl_LocalInvocationIndex] = tile[0][WIDTH - 1];
}
