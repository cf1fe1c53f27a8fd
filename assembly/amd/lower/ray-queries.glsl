// What the operations of a ray query do, over the acceleration structures that RADV builds (Mesa 25.0, bvh.h).
// ray-queries.ts inlines these functions. One whose name starts with `rayQuery` stands for that instruction of SPIR-V.
// Each function returns only at its end, so that it can be inlined as it is.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_KHR_shader_subgroup_vote : require

// The back end gives these a value for each query.

layout(constant_id = 0) const bool STACK_IS_IN_LDS = false;
layout(constant_id = 1) const int STACK_ENTRIES = 1;
// From one entry to the next. In LDS it counts bytes, and the entries of the other invocations lie between.
layout(constant_id = 2) const int STACK_STEP = 1;
layout(constant_id = 3) const bool SEES_ALL_INSTANCES = false;
layout(constant_id = 4) const bool HAS_BOX_ORDERS = false;

// GLSL has no words for these, so the back end puts its own operations in the place of their calls.

uint invocationIndex() { return 0; }
uint readConstant(uint64_t address) { return 0; }
uint readLds(uint address) { return 0; }
void writeLds(uint address, uint word) {}
uint descriptorFrom(uvec4 words) { return 0; }
// Of a box node, the children that the ray meets, in order, and then NO_NODE.
// Of a triangle, the bits of four floats: the distance, a divisor for the other three, and two barycentrics.
uvec4 intersect(uint descriptor, uvec2 node, float reach, vec3 from, vec3 along, vec3 inverse) { return uvec4(0); }

// Memory. A structure is a tree of boxes, whose leaves are triangles, AABBs, or instances of other structures.

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Link { uint parent; };
// A leaf has the number of its primitive, and that of its geometry under flags.
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Triangle { vec3 corners[3], unused; uvec2 leaf; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Aabb { uvec2 leaf; };
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Instance {
  // The two words of its tree, its custom index under its mask, and the offset of its records under its flags.
  uvec4 head;
  vec4 toObject[3];
  uint id;
  uint unused[3];
  vec4 toWorld[3];
};

// A word that holds two things has the number in these bits.
const uint NUMBER = 0xffffff;
const uint TRIANGLE_BYTES = 64, BOX_BYTES = 128;

// A node is named by its address over 8, counted from its tree, plus its kind: 0 for a triangle, 5 for a box, 6 for an
// instance and 7 for an AABB. Three bits, tested in this order, tell them apart.
const uint NOT_TRIANGLE = 4, NOT_BOX = 2, NOT_INSTANCE = 1;
const uint ROOT = 5, NO_NODE = 0xffffffff, NO_INSTANCE = 0xfffffffe;

// Of an instance. A geometry has the top bit if it is opaque, so a hit is opaque if the two have both bits between them.
const uint OPAQUE_BITS = 3u << 30, TWO_SIDED = 1u << 29, FLIPPED = 1u << 28;

// SPIR-V's `RayFlags`, and its kinds of committed hits.
const uint FORCE_OPAQUE = 1, FORCE_NOT_OPAQUE = 2, END_AT_FIRST_HIT = 4, CULL_BACK = 16, CULL_FRONT = 32;
const uint CULL_OPAQUE = 64, CULL_NOT_OPAQUE = 128, SKIP_TRIANGLES = 256, SKIP_AABBS = 512;
const uint NO_HIT = 0, TRIANGLE_HIT = 1, AABB_HIT = 2;

struct Hit {
  uint kind;
  float t;
  vec2 barycentrics;
  uint primitive;
  uint geometry;
  uint64_t instance;
  uint recordAndFlags;
  bool isOpaque;
  bool isFront;
};

// Each query has its own copy of these variables.

uint64_t topTree;
uint flags;
uint mask;
vec3 worldOrigin;
float tMin;
vec3 worldDirection;
bool isUnderWay;
// `committed.t` is how far the ray still reaches.
Hit committed;
Hit candidate;

// The ray in the space of the tree in hand.
vec3 origin;
vec3 direction;
uint64_t tree;

// The stack is a ring, so a deep tree overwrites the entries below `lowestKept`. The walk then climbs to parents instead.
uint stack[76];
int top;
int lowestKept;
uint node;
uint previousNode;

// Inside an instance: the height of the stack on entering, the instance's own node, and ROOT.
int topOutside;
uint instanceNode;
uint instanceRoot;

bool asks(uint flag) { return (flags & flag) != 0; }

// The driver's memory is in the upper half of the address space.
uint64_t addressOf(uint64_t untypedNode) { return untypedNode << 3 | 0xffff000000000000ul; }
uint64_t leafAddress(uint64_t fullNode) { return addressOf(fullNode & ~7ul); }

float rowTimes(vec4 row, vec3 v) { return v.x * row.x + v.y * row.y + v.z * row.z; }
float rowTimesPoint(vec4 row, vec3 p) { return row.w + p.x * row.x + p.y * row.y + p.z * row.z; }
vec3 turned(vec4 rows[3], vec3 v) { return vec3(rowTimes(rows[0], v), rowTimes(rows[1], v), rowTimes(rows[2], v)); }
vec3 moved(vec4 rows[3], vec3 p) {
  return vec3(rowTimesPoint(rows[0], p), rowTimesPoint(rows[1], p), rowTimesPoint(rows[2], p));
}

uint topSlot() { return uint(top) % uint(STACK_ENTRIES * STACK_STEP); }

void push(uint entry) {
  if (STACK_IS_IN_LDS) writeLds(topSlot(), entry);
  else stack[topSlot()] = entry;
  top += STACK_STEP;
}

uint pop() {
  top -= STACK_STEP;
  return STACK_IS_IN_LDS ? readLds(topSlot()) : stack[topSlot()];
}

// One descriptor covers all of memory, has boxes sorted, and asks for barycentrics.
uint describeTrees() {
  const uint NEAREST_FIRST = 1u << 31, LARGEST_FIRST = NEAREST_FIRST | 1u << 21, BY_MIDPOINT = NEAREST_FIRST | 2u << 21;
  uint order = NEAREST_FIRST;
  if (HAS_BOX_ORDERS) {
    order = subgroupAny(asks(END_AT_FIRST_HIT)) ? order : BY_MIDPOINT;
    order = subgroupAll(asks(END_AT_FIRST_HIT)) ? LARGEST_FIRST : order;
  }
  return descriptorFrom(uvec4(0, order, 0xffffffff, 0x810003ff));
}

void useWorldSpace() {
  tree = topTree;
  origin = worldOrigin;
  direction = worldDirection;
  topOutside = -1;
  instanceRoot = NO_INSTANCE;
}

// Before a tree lies a word for each 64 bytes of it, backwards, with the parent of the node that starts there.
uint parentOf(uint child) { return Link(addressOf(tree) - (child / 8 * 4 + 4)).parent; }

void enterInstance(uint own, uint64_t fullNode, inout vec3 inverse) {
  candidate.instance = leafAddress(fullNode);
  Instance instance = Instance(candidate.instance);
  uvec4 head = instance.head;
  vec4 toObject[3] = instance.toObject;
  candidate.recordAndFlags = head.w;
  if (SEES_ALL_INSTANCES || (head.z & mask) > NUMBER) {
    tree = pack64(head.xy);
    topOutside = top;
    instanceNode = own;
    node = instanceRoot = ROOT;
    origin = moved(toObject, worldOrigin);
    direction = turned(toObject, worldDirection);
    inverse = 1.0 / direction;
  }
}

// `cameFrom` is the child that the walk has climbed from, if it has. Then only the one after that is left to try.
void chooseChild(uvec4 children, uint cameFrom) {
  if (cameFrom == NO_NODE) {
    if (children.y != NO_NODE) {
      if (children.z != NO_NODE) {
        if (children.w != NO_NODE) push(children.w);
        push(children.z);
      }
      push(children.y);
      lowestKept = max(lowestKept, top - STACK_ENTRIES * STACK_STEP);
    }
    node = children.x;
  } else {
    node = mix(NO_NODE, children.y, cameFrom == children.x);
    node = mix(node, children.z, cameFrom == children.y);
    node = mix(node, children.w, cameFrom == children.z);
  }
}

// Unlike `?:`, `&&` and `||`, these make no branch.
bool either(bool a, bool b) { return any(bvec2(a, b)); }
bool both(bool a, bool b) { return all(bvec2(a, b)); }

bool isOpaque(uvec2 leaf) {
  bool byItself = (leaf.y | candidate.recordAndFlags) >= OPAQUE_BITS;
  return both(either(byItself, asks(FORCE_OPAQUE)), !asks(FORCE_NOT_OPAQUE));
}

bool wantsOpacity(bool opaque) { return mix(!asks(CULL_NOT_OPAQUE), !asks(CULL_OPAQUE), opaque); }

bool wantsFace(bool front) {
  bool isKept = mix(!asks(CULL_BACK), !asks(CULL_FRONT), front);
  return both(!asks(SKIP_TRIANGLES), either(isKept, (candidate.recordAndFlags & TWO_SIDED) != 0));
}

void propose(uint kind, uvec2 leaf, bool opaque) {
  candidate.kind = kind;
  candidate.primitive = leaf.x;
  candidate.geometry = leaf.y;
  candidate.isOpaque = opaque;
}

// Walks on to the next candidate that the shader has to judge, and gives whether there is one.
bool walk(vec3 inverse) {
  bool hasCandidate = true;
  uint descriptor = describeTrees();
  for (;;) {
    if (node == NO_NODE) {
      if (top < STACK_STEP) {
        hasCandidate = false;
        break;
      }
      [[dont_flatten]] if (either(topOutside >= top, previousNode == instanceRoot)) {
        useWorldSpace();
        previousNode = instanceNode;
        inverse = 1.0 / worldDirection;
      }
      if (lowestKept >= top) {
        uint parent = parentOf(previousNode);
        if (parent == NO_NODE) {
          hasCandidate = false;
          break;
        }
        node = parent;
      } else {
        node = pop();
        previousNode = NO_NODE;
      }
    } else previousNode = NO_NODE;

    uint cameFrom = previousNode;
    uint own = previousNode = node;
    node = NO_NODE;
    uint64_t fullNode = tree + own;
    uvec4 answer = intersect(descriptor, unpack32(fullNode), committed.t, origin, direction, inverse);

    if ((own & NOT_TRIANGLE) != 0) {
      if ((own & NOT_BOX) != 0) {
        if ((own & NOT_INSTANCE) != 0) {
          if (!asks(SKIP_AABBS)) {
            uvec2 leaf = Aabb(leafAddress(fullNode)).leaf;
            bool opaque = isOpaque(leaf);
            if (wantsOpacity(opaque)) {
              propose(AABB_HIT, leaf, opaque);
              break;
            }
          }
        } else enterInstance(own, fullNode, inverse);
      } else chooseChild(answer, cameFrom);
    } else {
      vec4 scaled = uintBitsToFloat(answer);
      float t = scaled.x / scaled.y;
      if (t < committed.t) {
        bool front = scaled.y > 0.0 != ((candidate.recordAndFlags & FLIPPED) != 0);
        if (both(tMin < t, wantsFace(front))) {
          uvec2 leaf = Triangle(leafAddress(fullNode)).leaf;
          bool opaque = isOpaque(leaf);
          if (wantsOpacity(opaque)) {
            propose(TRIANGLE_HIT, leaf, opaque);
            candidate.t = t;
            candidate.barycentrics = scaled.zw / scaled.y;
            candidate.isFront = front;
            if (!opaque) break;
            committed = candidate;
            if (asks(END_AT_FIRST_HIT)) {
              hasCandidate = false;
              break;
            }
          }
        }
      }
    }
  }
  return hasCandidate;
}

void rayQueryInitialize(uint64_t structure, uint rayFlags, uint cullMask, vec3 from, float near, vec3 along, float far) {
  flags = rayFlags;
  mask = cullMask << 24;
  worldOrigin = from;
  worldDirection = along;
  tMin = near;
  committed.t = far;
  committed.kind = NO_HIT;
  // A shader may ask about the instance of a miss, which must not read from nowhere.
  committed.instance = candidate.instance = structure;
  // A structure starts with the offset of its tree. The name of a node has 45 bits.
  topTree = (structure + readConstant(structure)) >> 3 & ((1ul << 42) - 1) << 3;
  useWorldSpace();
  top = lowestKept = STACK_IS_IN_LDS ? int(4 * invocationIndex()) : 0;
  node = ROOT;
  previousNode = instanceNode = NO_NODE;
  isUnderWay = true;
}

bool rayQueryProceed() {
  vec3 inverse = 1.0 / direction;
  if (isUnderWay) isUnderWay = walk(inverse);
  return isUnderWay;
}

void rayQueryTerminate() { isUnderWay = false; }

void rayQueryConfirmIntersection() {
  committed = candidate;
  if (asks(END_AT_FIRST_HIT)) isUnderWay = false;
}

void rayQueryGenerateIntersection(float t) {
  if (both(committed.t >= t, t >= tMin)) {
    rayQueryConfirmIntersection();
    committed.t = t;
  }
}

// `which` is a constant: 1 for the committed hit, and 0 for the candidate.
Hit hit(uint which) { return which != 0 ? committed : candidate; }
Instance instanceOf(uint which) { return Instance(hit(which).instance); }
mat4x3 matrixOf(vec4 rows[3]) { return transpose(mat3x4(rows[0], rows[1], rows[2])); }

uint rayQueryGetRayFlags() { return flags; }
float rayQueryGetRayTMin() { return tMin; }
vec3 rayQueryGetWorldRayOrigin() { return worldOrigin; }
vec3 rayQueryGetWorldRayDirection() { return worldDirection; }
bool rayQueryGetIntersectionCandidateAABBOpaque() { return both(candidate.isOpaque, candidate.kind == AABB_HIT); }
// The kinds of candidates count from the triangle.
uint rayQueryGetIntersectionType(uint which) { return hit(which).kind - (which != 0 ? 0 : TRIANGLE_HIT); }
float rayQueryGetIntersectionT(uint which) { return hit(which).t; }
vec2 rayQueryGetIntersectionBarycentrics(uint which) { return hit(which).barycentrics; }
bool rayQueryGetIntersectionFrontFace(uint which) { return hit(which).isFront; }
uint rayQueryGetIntersectionPrimitiveIndex(uint which) { return hit(which).primitive; }
uint rayQueryGetIntersectionGeometryIndex(uint which) { return hit(which).geometry & NUMBER; }
uint rayQueryGetIntersectionInstanceShaderBindingTableRecordOffset(uint which) {
  return hit(which).recordAndFlags & NUMBER;
}
uint rayQueryGetIntersectionInstanceId(uint which) { return instanceOf(which).id; }
uint rayQueryGetIntersectionInstanceCustomIndex(uint which) { return instanceOf(which).head.z & NUMBER; }
vec3 rayQueryGetIntersectionObjectRayOrigin(uint which) { return moved(instanceOf(which).toObject, worldOrigin); }
vec3 rayQueryGetIntersectionObjectRayDirection(uint which) { return turned(instanceOf(which).toObject, worldDirection); }
mat4x3 rayQueryGetIntersectionObjectToWorld(uint which) { return matrixOf(instanceOf(which).toWorld); }
mat4x3 rayQueryGetIntersectionWorldToObject(uint which) { return matrixOf(instanceOf(which).toObject); }

// A tree's triangles follow its root, in the order of their numbers.
vec3[3] rayQueryGetIntersectionTriangleVertexPositions(uint which) {
  uint offset = BOX_BYTES + hit(which).primitive * TRIANGLE_BYTES;
  return Triangle(addressOf(pack64(instanceOf(which).head.xy)) + offset).corners;
}
