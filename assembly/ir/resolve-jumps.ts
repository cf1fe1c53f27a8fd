// Gives each jump its target, in a module that was built in order, where a jump comes before the marker that it goes to.

import { Op } from '../shared/ops';
import { List } from '../support/list';
import { nextMarker } from './control-flow';
import { NONE, Node, opOf, previous, setTarget } from './nodes';

const ifEnds = new List();
const breakTargets = new List();
const loops = new List();

/** Backwards, so that the end of each construct is known before the jumps to it. */
export function resolveJumps(): void {
  restart(ifEnds);
  restart(breakTargets);
  restart(loops);
  for (let node = previous(NONE); node !== NONE; node = previous(node)) {
    switch (opOf(node)) {
      case Op.End:
        enter(node);
        break;
      case Op.If:
        ifEnds.pop();
        break;
      case Op.Switch:
        breakTargets.pop();
        break;
      case Op.Loop:
        breakTargets.pop();
        setTarget(node, loops.pop());
        break;
      case Op.Exit:
        setTarget(node, ifEnds.top());
        break;
      case Op.Break:
        setTarget(node, breakTargets.top());
        break;
      case Op.Continue:
        setTarget(node, nextMarker(loops.top()));
        break;
      case Op.Repeat:
        setTarget(node, loops.top());
        break;
    }
  }
}

/** A stray jump finds `NONE` at the bottom. */
function restart(stack: List): void {
  stack.clear();
  stack.push(NONE);
}

function enter(end: Node): void {
  const opener = nextMarker(end);
  const op = opOf(opener);
  if (op === Op.If) ifEnds.push(end);
  if (op === Op.Loop || op === Op.Switch) breakTargets.push(end);
  if (op === Op.Loop) loops.push(opener);
}
