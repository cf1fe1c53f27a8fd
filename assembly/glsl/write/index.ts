// The writer of GLSL ES 1.00 and 3.00. It takes a module that is out of SSA and has been through GLSL's legalisers,
// with one entry point whose inputs and outputs are globals. text/index.ts describes its steps. The parts of a shader
// are written from the last to the first, since each shows what it needs of those above it.

import { findConstantIndices, isInConstantIndex } from '../../analysis/constant-indices';
import { soleEntryPoint } from '../../analysis/glsl-interface';
import { derivePrecisions } from '../../analysis/text-precision';
import { nextFunction } from '../../ir/control-flow';
import { NONE, next, operand, typeOf } from '../../ir/nodes';
import { typeLimit } from '../../ir/type-table';
import { GlslRequest } from '../../shared/glsl-request';
import { EntryOperand } from '../../shared/stream';
import { Type } from '../../shared/types';
import { Bytes } from '../../support/bytes';
import { List } from '../../support/list';
import { byteOfName, draft, lengthOfName, nameStartsWith } from '../../support/names';
import { beginText } from '../../text';
import { identifierOf } from '../../text/identifiers';
import { literal } from '../../text/literals';
import { beginSection, endSection, finishText, isCompact, put, putName, startLine } from '../../text/output';
import { factsOf } from '../../text/plan/facts';
import { shapeLoops } from '../../text/plan/loops';
import { planValues } from '../../text/plan/plan';
import { recycleVariables } from '../../text/recycle';
import { hoisted } from './constants';
import { isSatisfied, resetContext } from './context';
import { writeFunction } from './functions';
import { writeGlobals, writeHoistedConstants, writeStruct } from './globals';
import { chooseNames, resetGlobalNames } from './names';
import { isLazy } from './operators';
import { Braces, beginStatements, endStatements, resetPunctuation, tightenPunctuation } from './punctuation';
import { resetQualifiers, writeDefaultPrecisions } from './qualifiers';
import { Holds, holds, structs, surveyTypes } from './types';

const request = new List();

/** The host fills in these words: see shared/glsl-request.ts. */
export function requestGlsl(): List {
  request.resize(GlslRequest.Size);
  return request;
}

export function writeGlsl(): Bytes {
  beginText();
  resetContext();
  resetQualifiers(request[GlslRequest.MayLackHighp] !== 0);
  resetPunctuation();
  resetGlobalNames();
  hoisted.clear();
  surveyTypes();
  derivePrecisions();
  markRepeatedValues();
  planValues(isLazy);
  shapeLoops();

  identifierOf(operand(soleEntryPoint(), EntryOperand.Function)).name = literal('main');
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) writeFunction(fn);
  writeSection(writeGlobals);
  writeSection(writeHoistedConstants);
  writeStructs();
  writeSection(writeDefaultPrecisions);
  writeSection(writePreamble);

  if (isCompact()) {
    recycleVariables();
    tightenPunctuation();
  }
  chooseNames();
  return finishText();
}

/** GLSL has no variables for samplers, and WebGL 1 allows none in an index. */
function markRepeatedValues(): void {
  findConstantIndices();
  for (let node = next(NONE); node !== NONE; node = next(node))
    factsOf(node).isRepeated = isInConstantIndex(node) || holds(typeOf(node), Holds.Sampler);
}

function writeSection(write: () => void): void {
  beginSection();
  beginStatements(Braces.Absent);
  write();
  endStatements();
  endSection();
}

/** A struct may name others, which have lower IDs and go above it. */
function writeStructs(): void {
  for (let type = typeLimit() - 1; type >= Type.FirstInTable; type--) {
    if (!structs.has(type) || !structs.get(type).isNeeded || structs.get(type).isPredeclared) continue;
    beginSection();
    writeStruct(type);
    endSection();
  }
}

function writePreamble(): void {
  const preamble = request[GlslRequest.Preamble];
  for (let at = 0; at < lengthOfName(preamble); at++) {
    const condition = byteOfName(preamble, at) - '0'.charCodeAt(0);
    const draftOfLine = draft();
    while (byteOfName(preamble, ++at) !== '\n'.charCodeAt(0)) draftOfLine.bytes.push(byteOfName(preamble, at));
    const line = draftOfLine.intern();
    if (!isSatisfied(condition)) continue;
    startLine();
    putName(line);
    // A directive has a line to itself even in compact text.
    if (isCompact() && nameStartsWith(line, '#')) put('\n');
  }
}
