// A compute shader, in SPIR-V, that traces a ray for each invocation and stores all that a query can tell of its hit.
// It judges candidates as `hitsOf` expects.
import { assemble } from '../assemble.js';
import { range } from '../wave/wave.js';
import { RAY_WORDS } from './scenes.js';

/** Each has an instruction, its type, the paths to its scalars, and the right value for a hit of a ray. */
const SCALAR = [''];
const pathsOf = (outer, inner) => range(outer).flatMap((i) => (inner ? range(inner, (j) => `${i} ${j}`) : `${i}`));
const columnsOf = (rows) => range(4).flatMap((column) => rows.map((row) => row[column]));
export const ANSWERS = [
  ['IntersectionType', 'uint', SCALAR, (hit) => hit.kind],
  ['IntersectionInstanceId', 'int', SCALAR, (hit) => hit.id],
  ['IntersectionPrimitiveIndex', 'int', SCALAR, (hit) => hit.number],
  ['IntersectionT', 'float', SCALAR, (hit) => hit.t],
  ['IntersectionGeometryIndex', 'uint', SCALAR, (hit) => hit.geometry],
  ['IntersectionInstanceCustomIndex', 'int', SCALAR, (hit) => hit.customIndex],
  ['IntersectionInstanceShaderBindingTableRecordOffset', 'uint', SCALAR, (hit) => hit.record],
  ['IntersectionFrontFace', 'bool', SCALAR, (hit) => hit.corners && Number(hit.isFront)],
  ['IntersectionBarycentrics', 'vec2', pathsOf(2), (hit) => hit.barycentrics],
  ['IntersectionTriangleVertexPositions', 'corners', pathsOf(3, 3), (hit) => hit.corners?.flat()],
  ['IntersectionObjectRayOrigin', 'vec3', pathsOf(3), (hit) => hit.origin],
  ['IntersectionObjectRayDirection', 'vec3', pathsOf(3), (hit) => hit.direction],
  ['IntersectionObjectToWorld', 'matrix', pathsOf(4, 3), (hit) => columnsOf(hit.toWorld)],
  ['IntersectionWorldToObject', 'matrix', pathsOf(4, 3), (hit) => columnsOf(hit.toObject)],
  ['WorldRayOrigin', 'vec3', pathsOf(3), (_, ray) => ray.origin],
  ['WorldRayDirection', 'vec3', pathsOf(3), (_, ray) => ray.direction],
  ['RayTMin', 'float', SCALAR, (_, ray) => ray.near],
  ['RayFlags', 'uint', SCALAR, (_, ray) => ray.flags],
];

/** For each ray. The last says whether the latest AABB that was committed was opaque. */
export const RESULT_WORDS = ANSWERS.flatMap(([, , paths]) => paths).length + 1;

const AS_FLOAT = { uint: 'ConvertUToF', int: 'ConvertSToF', float: 'CopyObject' };

const store = (word, value) =>
  `%at${word} = IAdd %uint %first %${word}; %to${word} = AccessChain %toFloat %results %0 %at${word}; Store %to${word} ${value}`;

function storeAnswers() {
  let word = 0;
  return ANSWERS.flatMap(([name, type, paths]) => [
    `%${name} = RayQueryGet${name}KHR %${type} %query ${name.startsWith('Intersection') ? '%1' : ''}`,
    ...paths.map((path) => {
      const scalar =
        type === 'bool'
          ? `Select %float %${name} %one %zero`
          : `${AS_FLOAT[type] ?? 'CompositeExtract'} %float %${name} ${path}`;
      return `%answer${word} = ${scalar}; ${store(word, `%answer${word++}`)}`;
    }),
  ]).join('\n');
}

/** Where the query is kept, as declarations and as the code that gives `%query`. */
export const HOLDERS = {
  local: ['', '%query = Variable %toLocal StorageClass.Function'],
  global: ['%query = Variable %toQuery StorageClass.Private', ''],
  array: [
    `%Row = TypeArray %Query %2; %Grid = TypeArray %Row %2; %toGrid = TypePointer StorageClass.Private %Grid
     %grid = Variable %toGrid StorageClass.Private`,
    '',
    '%query = AccessChain %toQuery %grid %1 %odd',
  ],
  struct: [
    `%Pair = TypeStruct %uint %Query; %toPair = TypePointer StorageClass.Private %Pair
     %pair = Variable %toPair StorageClass.Private`,
    '',
    '%query = AccessChain %toQuery %pair %1',
  ],
};

/** Odd invocations take the second scene. `before` is code that runs once the query has started. */
export function rayKernel({ size, holder = 'local', declarations = '', before = '' }) {
  const [holderDeclarations, locals, choice = ''] = HOLDERS[holder];
  const bind = (name, binding) =>
    `Decorate ${name} Decoration.DescriptorSet 0; Decorate ${name} Decoration.Binding ${binding}`;
  const read = (word) =>
    `%in${word} = IAdd %uint %ray %${word}; %from${word} = AccessChain %toFloat %rays %0 %in${word}; %ray${word} = Load %float %from${word}`;
  return assemble(`
    Capability Capability.Shader; Capability Capability.RayQueryKHR; Capability Capability.RayQueryPositionFetchKHR
    Capability Capability.ShaderNonUniform; Capability Capability.GroupNonUniformVote
    Extension "SPV_KHR_ray_query"; Extension "SPV_KHR_ray_tracing_position_fetch"; Extension "SPV_EXT_descriptor_indexing"
    MemoryModel AddressingModel.Logical MemoryModel.GLSL450
    EntryPoint ExecutionModel.GLCompute %main "main" %index
    ExecutionMode %main ExecutionMode.LocalSize ${size} 1 1
    Name %query "probe"
    Decorate %index Decoration.BuiltIn BuiltIn.LocalInvocationIndex; Decorate %odd Decoration.NonUniform
    Decorate %Floats Decoration.ArrayStride 4; Decorate %Block Decoration.Block; MemberDecorate %Block 0 Decoration.Offset 0
    ${['%scenes', '%rays', '%results'].map(bind).join('\n')}
    %void = TypeVoid; %fn = TypeFunction %void; %bool = TypeBool
    %uint = TypeInt 32 0; %int = TypeInt 32 1; %float = TypeFloat 32
    ${range(RESULT_WORDS + 1, (value) => `%${value} = Constant %uint ${value}`).join('\n')}
    %zero = Constant %float 0; %one = Constant %float 0x3f800000; %eighth = Constant %float 0x3e000000
    %vec2 = TypeVector %float 2; %vec3 = TypeVector %float 3; %matrix = TypeMatrix %vec3 4; %corners = TypeArray %vec3 %3
    %Floats = TypeRuntimeArray %float; %Block = TypeStruct %Floats
    %toBlock = TypePointer StorageClass.StorageBuffer %Block; %toFloat = TypePointer StorageClass.StorageBuffer %float
    %rays = Variable %toBlock StorageClass.StorageBuffer; %results = Variable %toBlock StorageClass.StorageBuffer
    %Scene = TypeAccelerationStructureKHR; %Scenes = TypeArray %Scene %2
    %toScenes = TypePointer StorageClass.UniformConstant %Scenes; %toScene = TypePointer StorageClass.UniformConstant %Scene
    %scenes = Variable %toScenes StorageClass.UniformConstant
    %toIndex = TypePointer StorageClass.Input %uint; %index = Variable %toIndex StorageClass.Input
    %Query = TypeRayQueryKHR
    %toQuery = TypePointer StorageClass.Private %Query; %toLocal = TypePointer StorageClass.Function %Query
    ${holderDeclarations}; ${declarations}

    %main = Function %void 0 %fn
    %entry = Label; ${locals}
    %i = Load %uint %index; %odd = BitwiseAnd %uint %i %1; ${choice}
    %ray = IMul %uint %i %${RAY_WORDS}; %first = IMul %uint %i %${RESULT_WORDS}
    ${range(10, read).join('\n')}
    %origin = CompositeConstruct %vec3 %ray0 %ray1 %ray2; %direction = CompositeConstruct %vec3 %ray4 %ray5 %ray6
    %flags = Bitcast %uint %ray8; %mask = Bitcast %int %ray9
    %chosen = AccessChain %toScene %scenes %odd; %scene = Load %Scene %chosen
    RayQueryInitializeKHR %query %scene %flags %mask %origin %ray3 %direction %ray7
    ${before}
    Branch %loop

    %loop = Label; LoopMerge %done %again 0; Branch %test
    %test = Label; %goesOn = RayQueryProceedKHR %bool %query; BranchConditional %goesOn %judge %done
    %judge = Label
    %number = RayQueryGetIntersectionPrimitiveIndexKHR %uint %query %0
    %kind = RayQueryGetIntersectionTypeKHR %uint %query %0; %isAabb = IEqual %bool %kind %1
    SelectionMerge %judged 0; BranchConditional %isAabb %aabb %triangle

    %aabb = Label
    %id = RayQueryGetIntersectionInstanceIdKHR %uint %query %0
    %whole = IAdd %uint %number %2; %wholes = IMul %uint %whole %8; %eighths = IAdd %uint %wholes %id
    %steps = ConvertUToF %float %eighths; %t = FMul %float %steps %eighth
    %isOpaque = RayQueryGetIntersectionCandidateAABBOpaqueKHR %bool %query; %opacity = Select %float %isOpaque %one %zero
    RayQueryGenerateIntersectionKHR %query %t
    %reach = RayQueryGetIntersectionTKHR %float %query %1; %isTaken = FOrdEqual %bool %reach %t
    SelectionMerge %noted 0; BranchConditional %isTaken %note %noted
    %note = Label; ${store(RESULT_WORDS - 1, '%opacity')}; Branch %noted
    %noted = Label; Branch %judged

    %triangle = Label
    %rest = UMod %uint %number %3; %isSolid = INotEqual %bool %rest %0
    SelectionMerge %confirmed 0; BranchConditional %isSolid %confirm %confirmed
    %confirm = Label; RayQueryConfirmIntersectionKHR %query; Branch %confirmed
    %confirmed = Label; Branch %judged

    %judged = Label; Branch %again
    %again = Label; Branch %loop

    %done = Label
    %outcome = RayQueryGetIntersectionTypeKHR %uint %query %1; %isHit = INotEqual %bool %outcome %0
    SelectionMerge %end 0; BranchConditional %isHit %report %end
    %report = Label; ${storeAnswers()}; Branch %end
    %end = Label; Return
    FunctionEnd`);
}
