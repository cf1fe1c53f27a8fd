// Kernels in Vulkan's GLSL. An edit is a list of texts, each with what replaces it everywhere.

const matmul = {
  stage: 'compute',
  source: `#version 450
    #extension GL_EXT_control_flow_attributes : require
    #extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
    #extension GL_EXT_shader_16bit_storage : require
    #define Sum float
    const uint ROWS = 8, COLUMNS = 8, DEPTH = 8;
    layout(local_size_x = 16, local_size_y = 16) in;
    layout(binding = 0) readonly buffer A { float16_t a[]; };
    layout(binding = 1) readonly buffer B { float16_t b[]; };
    layout(binding = 2) writeonly buffer C { float c[]; };
    layout(push_constant) uniform Shape { uint width, depth; float scale; };
    shared float16_t left[DEPTH][16 * ROWS], right[DEPTH][16 * COLUMNS];
    void main() {
      uvec2 lane = gl_LocalInvocationID.xy, corner = gl_WorkGroupID.xy * uvec2(COLUMNS, ROWS) * 16;
      Sum sums[ROWS][COLUMNS];
      [[unroll]] for (uint y = 0; y < ROWS; y++) [[unroll]] for (uint x = 0; x < COLUMNS; x++) sums[y][x] = Sum(0);
      for (uint start = 0; start < depth; start += DEPTH) {
        for (uint i = gl_LocalInvocationIndex; i < DEPTH * 16 * ROWS; i += 256)
          left[i % DEPTH][i / DEPTH] = a[(corner.y + i / DEPTH) * depth + start + i % DEPTH];
        for (uint i = gl_LocalInvocationIndex; i < DEPTH * 16 * COLUMNS; i += 256)
          right[i / (16 * COLUMNS)][i % (16 * COLUMNS)] = b[(start + i / (16 * COLUMNS)) * width + corner.x + i % (16 * COLUMNS)];
        barrier();
        [[dont_unroll]] for (uint k = 0; k < DEPTH; k++) {
          [[unroll]] for (uint y = 0; y < ROWS; y++) [[unroll]] for (uint x = 0; x < COLUMNS; x++)
            sums[y][x] += Sum(left[k][lane.y * ROWS + y]) * Sum(right[k][lane.x * COLUMNS + x]);
        }
        barrier();
      }
      corner += lane * uvec2(COLUMNS, ROWS);
      [[unroll]] for (uint y = 0; y < ROWS; y++) [[unroll]] for (uint x = 0; x < COLUMNS; x++)
        c[(corner.y + y) * width + corner.x + x] = scale * float(sums[y][x]);
    }`,
  edits: {
    'a tile of half the rows': [['ROWS = 8', 'ROWS = 4']],
    'sums in f16': [['Sum float', 'Sum float16_t']],
    'tiles eight times as deep': [['DEPTH = 8', 'DEPTH = 64']],
  },
};

const attention = {
  stage: 'compute',
  source: `#version 450
    #extension GL_EXT_control_flow_attributes : require
    #extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
    #define Sum vec4
    const uint HEAD = 8;
    layout(local_size_x = 64) in;
    layout(binding = 0) readonly buffer Q { vec4 queries[]; };
    layout(binding = 1) readonly buffer K { vec4 keys[]; };
    layout(binding = 2) readonly buffer V { vec4 values[]; };
    layout(binding = 3) writeonly buffer O { vec4 results[]; };
    layout(push_constant) uniform Shape { uint tokens; float scale; };
    void main() {
      uint row = gl_GlobalInvocationID.x;
      vec4 query[HEAD];
      Sum sums[HEAD];
      [[unroll]] for (uint d = 0; d < HEAD; d++) {
        query[d] = queries[row * HEAD + d];
        sums[d] = Sum(0);
      }
      float highest = -1e30, total = 0;
      for (uint token = 0; token < tokens; token++) {
        float score = 0;
        [[unroll]] for (uint d = 0; d < HEAD; d++) score += dot(query[d], keys[token * HEAD + d]);
        score = token > row ? -1e30 : score * scale;
        float next = max(highest, score), fade = exp(highest - next), weight = exp(score - next);
        [[unroll]] for (uint d = 0; d < HEAD; d++) sums[d] = sums[d] * Sum(fade) + Sum(weight) * Sum(values[token * HEAD + d]);
        total = total * fade + weight;
        highest = next;
      }
      [[unroll]] for (uint d = 0; d < HEAD; d++) results[row * HEAD + d] = vec4(sums[d]) / total;
    }`,
  edits: {
    'the query loaded in the loop': [['dot(query[d]', 'dot(queries[row * HEAD + d]']],
    'sums in f16': [['Sum vec4', 'Sum f16vec4']],
    'the query in shared memory': [
      ['vec4 query[HEAD];', ''],
      ['float highest', 'barrier();\nfloat highest'],
      ['void main', 'shared vec4 query[HEAD][64];\nvoid main'],
      ['query[d]', 'query[d][gl_LocalInvocationIndex]'],
    ],
  },
};

const dequantise = {
  stage: 'compute',
  source: `#version 450
    #extension GL_EXT_control_flow_attributes : require
    #extension GL_KHR_shader_subgroup_arithmetic : require
    const uint ROWS = 4, BATCH = 2;
    layout(local_size_x = 64) in;
    struct Block { uint scaleAndBias; uint nibbles[4]; };
    layout(binding = 0) readonly buffer W { Block blocks[]; };
    layout(binding = 1) readonly buffer X { vec4 inputs[]; };
    layout(binding = 2) writeonly buffer Y { float outputs[]; };
    layout(push_constant) uniform Shape { uint blocksInRow, height; };
    vec4 spread(uint word) { return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 15u); }
    void main() {
      uint first = gl_WorkGroupID.x * ROWS;
      float sums[BATCH][ROWS];
      [[unroll]] for (uint n = 0; n < BATCH; n++) [[unroll]] for (uint r = 0; r < ROWS; r++) sums[n][r] = 0;
      for (uint column = gl_LocalInvocationIndex; column < blocksInRow; column += 64) {
        [[unroll]] for (uint part = 0; part < 4; part++) {
          [[unroll]] for (uint r = 0; r < ROWS; r++) {
            uint at = (first + r) * blocksInRow + column, word = blocks[at].nibbles[part];
            vec2 line = unpackHalf2x16(blocks[at].scaleAndBias);
            vec4 low = spread(word) * line.x + line.y, high = spread(word >> 4) * line.x + line.y;
            [[unroll]] for (uint n = 0; n < BATCH; n++) {
              uint x = (n * blocksInRow + column) * 8 + part * 2;
              sums[n][r] += dot(low, inputs[x]) + dot(high, inputs[x + 1]);
            }
          }
        }
      }
      [[unroll]] for (uint n = 0; n < BATCH; n++) [[unroll]] for (uint r = 0; r < ROWS; r++) {
        float sum = subgroupAdd(sums[n][r]);
        if (subgroupElect()) outputs[n * height + first + r] = sum;
      }
    }`,
  edits: {
    'the parts not unrolled': [['[[unroll]] for (uint part', '[[dont_unroll]] for (uint part']],
    'twice the batch': [['BATCH = 2', 'BATCH = 4']],
    'half the rows': [['ROWS = 4', 'ROWS = 2']],
  },
};

const normalise = {
  stage: 'compute',
  source: `#version 450
    #extension GL_EXT_control_flow_attributes : require
    const uint LANES = 128, EACH = 2048 / LANES;
    layout(local_size_x = LANES) in;
    layout(binding = 0) buffer X { vec4 rows[]; };
    layout(binding = 1) readonly buffer G { vec4 gains[]; };
    layout(binding = 2) uniform Settings { float epsilon; };
    shared vec2 partial[LANES];
    void main() {
      uint lane = gl_LocalInvocationIndex, start = gl_WorkGroupID.x * 2048 + lane;
      vec4 kept[EACH];
      vec2 moments = vec2(0);
      [[unroll]] for (uint i = 0; i < EACH; i++) {
        kept[i] = rows[start + i * LANES];
        moments += vec2(dot(kept[i], vec4(1)), dot(kept[i], kept[i]));
      }
      partial[lane] = moments;
      barrier();
      for (uint reach = LANES / 2; reach > 0; reach /= 2) {
        if (lane < reach) partial[lane] += partial[lane + reach];
        barrier();
      }
      vec2 mean = partial[0] / 8192;
      float scale = inversesqrt(mean.y - mean.x * mean.x + epsilon);
      [[unroll]] for (uint i = 0; i < EACH; i++)
        rows[start + i * LANES] = (kept[i] - mean.x) * scale * gains[lane + i * LANES];
    }`,
  edits: {
    'the row read again': [['(kept[i] - mean.x)', '(rows[start + i * LANES] - mean.x)']],
    'a smaller workgroup': [['LANES = 128', 'LANES = 64']],
    'the row kept as packed halves': [
      ['vec4 kept[EACH];', 'vec4 kept[EACH];\nuvec2 halves[EACH];'],
      ['moments +=', 'halves[i] = uvec2(packHalf2x16(kept[i].xy), packHalf2x16(kept[i].zw));\nmoments +='],
      ['(kept[i] - mean.x)', '(vec4(unpackHalf2x16(halves[i].x), unpackHalf2x16(halves[i].y)) - mean.x)'],
    ],
  },
};

const lighting = {
  stage: 'fragment',
  source: `#version 450
    struct Light { vec4 place, colour; mat4 toShadow; };
    layout(binding = 0) uniform View { vec3 eye; uint tilesAcross; };
    layout(binding = 1) readonly buffer Lights { Light lights[]; };
    layout(binding = 2) readonly buffer Tiles { uvec2 tiles[]; };
    layout(binding = 3) uniform sampler2D maps[4];
    layout(binding = 4) uniform sampler2DShadow shadows;
    layout(binding = 5) uniform samplerCube sky;
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec2 uv;
    layout(location = 2) in mat3 frame;
    layout(location = 0) out vec4 colour;
    const int TAPS = 2;
    float lobe(vec3 normal, vec3 halfway, float rough) {
      float cosine = max(dot(normal, halfway), 0), d = cosine * cosine * (rough * rough - 1) + 1;
      return rough * rough / (3.14159 * d * d);
    }
    float visibility(vec4 clip) {
      vec3 at = clip.xyz / clip.w;
      float sum = 0;
      for (int y = 0; y < TAPS; y++) for (int x = 0; x < TAPS; x++)
        sum += textureLod(shadows, at + vec3(x, y, 0) / 2048, 0);
      return sum / (TAPS * TAPS);
    }
    void main() {
      vec4 albedo = texture(maps[0], uv), surface = texture(maps[1], uv);
      vec3 normal = normalize(frame * (texture(maps[2], uv).xyz * 2 - 1)), view = normalize(eye - position);
      vec3 mirror = mix(vec3(0.04), albedo.rgb, surface.b), matte = albedo.rgb * (1 - surface.b);
      vec3 glow = texture(maps[3], uv).rgb, around = textureLod(sky, reflect(-view, normal), surface.g * 8).rgb;
      vec3 diffuse = vec3(0), specular = vec3(0);
      uvec2 tile = tiles[uint(gl_FragCoord.y) / 16 * tilesAcross + uint(gl_FragCoord.x) / 16];
      for (uint i = tile.x; i < tile.y; i++) {
        Light light = lights[i];
        vec3 offset = light.place.xyz - position, way = normalize(offset), halfway = normalize(way + view);
        vec3 arriving = light.colour.rgb * max(dot(normal, way), 0) / (dot(offset, offset) + light.place.w);
        arriving *= visibility(light.toShadow * vec4(position, 1));
        diffuse += arriving;
        specular += arriving * lobe(normal, halfway, surface.g) * mix(mirror, vec3(1), pow(1 - dot(halfway, view), 5));
      }
      colour = vec4(diffuse * matte + specular + around * mirror * surface.r + glow, albedo.a);
    }`,
  edits: {
    'one list of lights for all pixels': [['uint(gl_FragCoord.y) / 16 * tilesAcross + uint(gl_FragCoord.x) / 16', '0']],
    'glow and sky sampled after the loop': [
      ['+ glow', '+ texture(maps[3], uv).rgb'],
      ['+ around', '+ textureLod(sky, reflect(-view, normal), surface.g * 8).rgb'],
    ],
    'a clear coat': [
      ['uvec2 tile =', 'vec3 coat = vec3(0), flatNormal = normalize(frame[2]);\nuvec2 tile ='],
      ['diffuse += arriving;', 'diffuse += arriving;\ncoat += arriving * lobe(flatNormal, halfway, surface.a);'],
      ['+ specular', '+ mix(specular, coat, pow(1 - dot(flatNormal, view), 5))'],
    ],
  },
};

export const GLSL = { matmul, attention, dequantise, normalise, lighting };
