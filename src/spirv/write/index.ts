// The SPIR-V writer. It takes a module in SSA whose inputs and outputs are globals.
import { Stage } from '../../../assembly/shared/attributes';
import { Op } from '../../../assembly/shared/ops';
import { Spv } from '../../../assembly/shared/spirv-grammar';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Kind } from '../../../assembly/shared/types';
import type { SpirvNeeds } from '../../glsl/dialect';
import type { Module } from '../../ir/module';
import { Inexpressible } from '../../legalize/rewriter';
import type { Locator } from '../../text/lines';
import { stringWords } from './binary';
import { FunctionWriter } from './functions';
import { declareEntryPoint, declareGlobal, denyUnusedAccess, isBufferSpace } from './globals';
import { declareOverride } from './overrides';
import { type SpirvOptions, Writer } from './writer';

export type { SpirvOptions };

/** `file` is for the lines that `debug` adds, and `needs` are those of a source that is SPIR-V too. */
export function writeSpirv(
  module: Module,
  options: SpirvOptions,
  file?: { fileName: string; lines: Locator },
  needs?: SpirvNeeds,
): Uint32Array {
  const entryPoints = module.nodesOf(Op.EntryPoint);
  if (entryPoints.length === 0)
    throw new Inexpressible(0, "Vulkan's SPIR-V needs an entry point, and this module has none");
  const w = new Writer(module, options, needs);
  const globals = module.nodesOf(Op.Global);
  for (const global of globals) {
    const info = module.types.get(module.type(global));
    if (info.kind === Kind.Pointer && isBufferSpace(info.space)) w.types.noteBuffer(info.element);
  }
  for (const override of module.nodesOf(Op.Override)) declareOverride(w, override);
  for (const global of globals) declareGlobal(w, global);

  const source = options.debug && file ? { file: w.binary.newId(), lines: file.lines } : undefined;
  if (source && file) w.binary.sources.add(Spv.String, [source.file, ...stringWords(file.fileName)]);
  const functions = new FunctionWriter(w, source);
  for (const fn of module.nodesOf(Op.Function))
    functions.write(
      fn,
      entryPoints.filter((node) => module.operand(node, EntryOperand.Function) === fn),
    );

  for (const global of globals) denyUnusedAccess(w, global);
  const computeCount = entryPoints.filter((node) => module.attributes(node).stage === Stage.Compute).length;
  for (const entryPoint of entryPoints) declareEntryPoint(w, entryPoint, computeCount === 1);
  return w.binary.finish();
}
