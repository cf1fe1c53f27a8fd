// What the writers of WGSL and GLSL share. A writer takes a module that is out of SSA (see "What text writers get" in
// docs/ir.md), changes nothing in it, and goes through these steps:
//
// 1. `beginText()`, which also surveys the module (plan/survey.ts).
// 2. It marks the values that its language must, or cannot, name: `isNamed` and `isRepeated` in plan/facts.ts. Then
//    `planValues` decides which values get a line of their own, and `shapeLoops` finds the `for` and `while` loops.
// 3. It writes the functions as pieces of text (output.ts), with a subclass of `ControlFlowWriter` for their bodies.
//    Then it writes a section for each kind of declaration that they turned out to need. It never spells a declared
//    name, but mentions an `Identifier`.
// 4. `recycleVariables`, then `beginNaming`, `nameMembers`, `nameGlobals` and `nameLocals` (naming.ts).
// 5. It returns `finishText()`. The host's side is `writeText` in src/driver/targets/text.ts, which sets the options
//    and asks for the source map, so each wasm build with a text writer exports entries/text.ts.

import { resetIdentifiers } from './identifiers';
import { resetLiterals } from './literals';
import { resetOutput } from './output';
import { survey } from './plan/survey';
import { resetRecycling } from './recycle';

export function beginText(): void {
  resetLiterals();
  resetIdentifiers();
  resetOutput();
  resetRecycling();
  survey();
}
