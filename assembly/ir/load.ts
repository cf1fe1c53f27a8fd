// From the word stream to linked nodes. A node's ID is its number in the stream.
import { has, Op, Trait } from '../shared/ops';
import { Field, Header, Packing } from '../shared/stream';
import { List } from '../support/list';
import { registerConstant, resetConstants } from './constants';
import { linkMarker, linkPhi, markerOfPhi, nextMarker } from './control-flow';
import { insertBefore } from './edit';
import {
  create,
  is,
  NONE,
  Node,
  opOf,
  previous,
  resetNodes,
  setFlags,
  setImmediate,
  setName,
  setOperand,
  setSpan,
  setTarget,
} from './nodes';
import { attributeWords, indexTypes, typeWords } from './type-table';

const openArms = new List();
const ifEnds = new List();
const breakTargets = new List();
const loops = new List();

export function loadModule(stream: List): void {
  resetNodes();
  resetConstants();
  let at = copySection(stream, Header.Size, stream[Header.AttributeWords], attributeWords);
  at = copySection(stream, at, stream[Header.TypeWords], typeWords);
  indexTypes();
  openArms.clear();
  // Globals may stand inside a function in the stream; they go before it.
  let fn = NONE;
  while (at < stream.length) {
    const op: Op = stream[at + Field.Head] & Packing.OpMask;
    const count = stream[at + Field.Head] >>> Packing.OpBits;
    const node = create(op, stream[at + Field.Type], count);
    setFlags(node, stream[at + Field.Flags]);
    setImmediate(node, stream[at + Field.Immediate]);
    setName(node, stream[at + Field.Name]);
    setSpan(node, stream[at + Field.Span]);
    for (let i = 0; i < count; i++) setOperand(node, i, stream[at + Field.Operands + i]);
    at += Field.Operands + count;

    if (has(op, Trait.Constant)) registerConstant(node);
    else insertBefore(node, op === Op.Global && openArms.length > 0 ? fn : NONE);
    if (op === Op.Function) fn = node;
    if (op === Op.Phi) linkLoadedPhi(node);
    if (has(op, Trait.Marker)) linkLoadedMarker(node);
  }
  resolveJumps();
}

function copySection(stream: List, at: i32, length: i32, section: List): i32 {
  section.resize(length);
  memory.copy(section.data, stream.data + (at << 2), length << 2);
  return at + length;
}

function linkLoadedMarker(marker: Node): void {
  linkMarker(marker, is(marker, Trait.Opens) ? NONE : openArms.pop());
  if (opOf(marker) !== Op.End) openArms.push(marker);
}

/** A misplaced phi stays unlinked, for the verifier to report. */
function linkLoadedPhi(phi: Node): void {
  const before = previous(phi);
  const marker = opOf(before) === Op.Phi ? markerOfPhi(before) : before;
  if (is(marker, Trait.Marker) && opOf(marker) !== Op.Function) linkPhi(phi, marker);
}

/** Backwards, so that the end of each construct is known before the jumps to it. */
function resolveJumps(): void {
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
