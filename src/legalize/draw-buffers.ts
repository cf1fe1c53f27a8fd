import { Builtin } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import type { Module } from '../ir/module';
import { Rewriter } from './rewriter';

/** As many as WebGPU has by default. A pipeline need not have a target for each output. */
const TARGETS = 8;

/** With `GL_EXT_draw_buffers` enabled, `gl_FragColor` goes to every target (WEBGL_draw_buffers, "Overview"). */
export function broadcastColour(module: Module): Module {
  const colour = module.nodesOf(Op.Global).find((global) => module.attributes(global).builtin === Builtin.FragColor);
  if (!colour) return module;
  const rewriter = new Rewriter(module, true);
  const { out } = rewriter;
  return rewriter.run((node) => {
    if (module.op(node) !== Op.EntryPoint) return undefined;
    return rewriter.surroundEntryPoint(node, (call) => {
      call();
      const value = out.load(rewriter.copyOf(colour));
      for (let location = 1; location < TARGETS; location++)
        out.store(rewriter.global(module.type(colour), `fragColor${location}`, { location }), value);
    });
  });
}
