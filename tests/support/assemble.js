// A tiny assembler: an instruction a line, as `%result = Opcode operands`. An operand is `%id`, a number, `"text"` or
// a name from the grammar, such as `StorageClass.Input`.
import * as grammar from '../../assembly/shared/spirv-grammar';

const ENUMS = { ...grammar };
const UNTYPED = /^(Type|Label|String|ExtInstImport)/;

export function assemble(text) {
  const ids = new Map();
  const wordsOf = (token) => {
    if (token[0] === '"') return stringWords(token.slice(1, -1));
    if (token[0] === '%') return ids.get(token) ?? ids.set(token, ids.size + 1).size;
    const [kind, name] = token.split('.');
    const word = name ? ENUMS[kind][name] : Number(token);
    if (!Number.isInteger(word)) throw new Error(`cannot assemble ${token}`);
    return word;
  };
  const words = text.split(/[\n;]/).flatMap((line) => {
    const tokens = line.match(/"[^"]*"|[^\s=]+/g) ?? [];
    if (tokens.length === 0) return [];
    const result = line.includes(' = ') ? tokens.splice(0, 1) : [];
    const [name, ...operands] = tokens;
    operands.splice(UNTYPED.test(name) ? 0 : 1, 0, ...result);
    const rest = operands.flatMap(wordsOf);
    return [((rest.length + 1) << 16) | wordsOf(`Spv.${name}`), ...rest];
  });
  return Uint32Array.from([grammar.MAGIC_NUMBER, 0x10300, 0, ids.size + 1, 0, ...words]);
}

/** A compute shader whose `body` has the word `%x` of a buffer, and stores its result through `%out`. */
export const kernel = (body, { head = '', model = 'GLSL450', decorations = '', declarations = '' } = {}) =>
  assemble(`
    Capability Capability.Shader; ${head}
    %std = ExtInstImport "GLSL.std.450"
    MemoryModel AddressingModel.Logical MemoryModel.${model}
    EntryPoint ExecutionModel.GLCompute %main "main"
    ExecutionMode %main ExecutionMode.LocalSize 1 1 1
    Decorate %Block Decoration.Block; MemberDecorate %Block 0 Decoration.Offset 0
    Decorate %buffer Decoration.DescriptorSet 0; Decorate %buffer Decoration.Binding 0; ${decorations}
    %void = TypeVoid; %fn = TypeFunction %void; %bool = TypeBool
    %uint = TypeInt 32 0; %int = TypeInt 32 1; %float = TypeFloat 32
    ${[0, 1, 2, 3, 4, 5, 10].map((value) => `%${value} = Constant %uint ${value}`).join('\n')}
    %Block = TypeStruct %uint
    %toBlock = TypePointer StorageClass.StorageBuffer %Block; %toWord = TypePointer StorageClass.StorageBuffer %uint
    %buffer = Variable %toBlock StorageClass.StorageBuffer; ${declarations}
    %main = Function %void 0 %fn
    %entry = Label; %out = AccessChain %toWord %buffer %0; %x = Load %uint %out
    ${body}
    FunctionEnd`);

/** Each as its opcode and then its operands. */
export function instructionsOf(words) {
  const found = [];
  for (let at = 5; at < words.length; at += words[at] >>> 16)
    found.push([words[at] & 0xffff, ...words.subarray(at + 1, at + (words[at] >>> 16))]);
  return found;
}

/** The operands of each instruction with the opcode. */
export const operandsOf = (words, op) =>
  instructionsOf(words).flatMap(([opcode, ...operands]) => (opcode === op ? [operands] : []));

/** UTF-8, with at least one zero byte to fill the last word. */
function stringWords(text) {
  const bytes = new TextEncoder().encode(text);
  const words = new Int32Array((bytes.length >> 2) + 1);
  new Uint8Array(words.buffer).set(bytes);
  return [...words];
}
