// Long sessions with the server, for the tests and for scripts/editing.js. Each throws at the first fault.
import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { check, compile } from '../../dist/index.js';

const optionsFor = (fileName) => ({ from: fileName.endsWith('.wgsl') ? 'wgsl' : 'glsl', fileName });

/** Types the text a character at a time, with a hover and a completion at each. Gives how many hovers had an answer. */
export async function replayTyping(client, name, text) {
  let hovers = 0;
  await client.open(name, '');
  for (let end = 0; end < text.length; ) {
    const typed = String.fromCodePoint(text.codePointAt(end));
    const edited = client.edit(name, end, end, typed);
    end += typed.length;
    const [diagnostics, hover] = await Promise.all([
      edited,
      client.ask('hover', name, end),
      client.ask('completion', name, end),
    ]);
    const document = client.documentOf(name);
    const expected = check(text.slice(0, end), optionsFor(name)).map(({ code, span }) => [
      code,
      document.positionAt(span.start),
    ]);
    const distinct = (rows) => [...new Set(rows.map((row) => JSON.stringify(row)))];
    assert.deepEqual(
      distinct(diagnostics.map(({ code, range }) => [code, range.start])),
      distinct(expected),
      `${name} at ${end}`,
    );
    if (hover) hovers++;
  }
  await client.close(name);
  assert.deepEqual(
    client.heard.filter(([method]) => method === 'window/logMessage'),
    [],
  );
  return hovers;
}

const OP_NAME = 5;
const OP_MEMBER_NAME = 6;
const OP_ENTRY_POINT = 15;

/** The shader's SPIR-V without its names. */
function namelessCode(name, text) {
  const settled = { flipY: 'none', provokingVertex: 'either', singleLevel: true };
  const { code } = compile(text, { ...optionsFor(name), ...settled, to: 'spirv' });
  const kept = [];
  for (let at = 5; at < code.length; at += code[at] >>> 16) {
    const [opcode, ...words] = code.subarray(at, at + (code[at] >>> 16));
    // A string ends in the first word whose last byte is zero.
    if ((opcode & 0xffff) === OP_ENTRY_POINT)
      words.splice(2, words.slice(2).findIndex((word) => word >>> 24 === 0) + 1);
    if (![OP_NAME, OP_MEMBER_NAME].includes(opcode & 0xffff)) kept.push(opcode & 0xffff, ...words);
  }
  return kept.join();
}

/** The positions of the names that a document declares. */
async function declarationsIn(client, name) {
  const { data } = await client.ask('semanticTokens/full', name);
  const bit = 1 << client.server.capabilities.semanticTokensProvider.legend.tokenModifiers.indexOf('declaration');
  const positions = [];
  for (let at = 0, line = 0, character = 0; at < data.length; at += 5) {
    line += data[at];
    character = data[at + 1] + (data[at] === 0 ? character : 0);
    if (data[at + 4] & bit) positions.push({ line, character });
  }
  return positions;
}

/** Renames each symbol of a valid shader, and compiles the result. Gives the count, and the server's refusals. */
export async function renameEach(client, name, text) {
  const expected = namelessCode(name, text);
  const refusals = [];
  let renamed = 0;
  await client.open(name, text);
  const document = client.documentOf(name);
  for (const position of await declarationsIn(client, name)) {
    const edit = await client.ask('rename', name, undefined, { position, newName: 'freshName' }).catch((error) => {
      assert.equal(error.code, -32803, error.message);
      refusals.push(error.message);
    });
    if (!edit) continue;
    const after = TextDocument.applyEdits(document, edit.changes[document.uri]);
    const place = `${name}:${position.line + 1}:${position.character + 1}`;
    assert.notEqual(after, text, place);
    assert.doesNotThrow(() => assert(namelessCode(name, after) === expected, 'the code has changed'), place);
    renamed++;
  }
  await client.close(name);
  return { renamed, refusals };
}
