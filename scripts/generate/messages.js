// From each reader's messages.table: an enum for the core, and the words for the host.
//
// A row is the message's name, the diagnostic's code (or `-` for a phrase that only other messages use) and its text.
// src/diagnostics/messages.ts says what the text may hold. A line that starts with `;` is a comment.
import { existsSync, readFileSync } from 'node:fs';
import { capitalised } from './operations.js';

const LANGUAGES = ['wgsl', 'glsl', 'spirv'];

function rowsIn(file) {
  const lines = readFileSync(file, 'utf8').split(/\r?\n/);
  return lines
    .filter((line) => /^\w/.test(line))
    .map((line) => {
      const [, name, code, text] = /^(\w+) +([a-z-]+) +(\S.*)$/.exec(line) ?? [];
      if (!name) throw new Error(`${file}: this row needs a name, a code and a text: ${line}`);
      return { name, code, text };
    });
}

export function messageFiles() {
  const files = {};
  for (const language of LANGUAGES) {
    const file = new URL(`../../assembly/${language}/read/messages.table`, import.meta.url);
    if (!existsSync(file)) continue;
    const rows = rowsIn(file);
    const members = rows.map(({ name, text }) => `  /** ${text.replaceAll('*/', '* /')} */\n  ${name},\n`);
    files[`${language}-messages.ts`] = `export const enum ${capitalised(language)}Message {\n${members.join('')}}\n`;
    const texts = JSON.stringify(rows.map(({ code, text }) => `${code} ${text}`).join('\n'));
    files[`${language}-texts.ts`] = `export const ${language.toUpperCase()}_TEXTS: string = ${texts};\n`;
  }
  return files;
}
