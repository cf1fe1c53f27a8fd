// From each reader's messages.table: an enum for the core, and the words for the host.
//
// A row is the message's name, the diagnostic's code (or `-` for a phrase that only other messages use) and its text.
// src/diagnostics/messages.ts says what the text may hold. A line that starts with `;` is a comment.
import { existsSync, readFileSync } from 'node:fs';
import { capitalised } from './operations.js';

const LANGUAGES = ['wgsl', 'glsl', 'spirv'];

/** The comment that starts a table's last part, whose words scripts/shrink.js may leave out. */
const ONLY_FOR_VULKAN = /^; Only for Vulkan\..*/m;

function rowsIn(part, file) {
  return part
    .split(/\r?\n/)
    .filter((line) => /^\w/.test(line))
    .map((line) => {
      const [, name, code, text] = /^(\w+) +([a-z-]+) +(\S.*)$/.exec(line) ?? [];
      if (!name) throw new Error(`${file}: this row needs a name, a code and a text: ${line}`);
      return { name, code, text };
    });
}

const lineOf = ({ code, text }) => `${code} ${text}`;

export function messageFiles() {
  const files = {};
  for (const language of LANGUAGES) {
    const file = new URL(`../../assembly/${language}/read/messages.table`, import.meta.url);
    if (!existsSync(file)) continue;
    const parts = readFileSync(file, 'utf8').split(ONLY_FOR_VULKAN);
    const [common, ofVulkan = []] = parts.map((part) => rowsIn(part, file));
    const rows = [...common, ...ofVulkan];
    const members = rows.map(({ name, text }) => `  /** ${text.replaceAll('*/', '* /')} */\n  ${name},\n`);
    files[`${language}-messages.ts`] = `export const enum ${capitalised(language)}Message {\n${members.join('')}}\n`;
    const texts = JSON.stringify(common.map(lineOf).join('\n'));
    const more = ofVulkan.map((row) => `\n${lineOf(row)}`).join('');
    const last = more && ` + /* only for Vulkan */ ${JSON.stringify(more)}`;
    files[`${language}-texts.ts`] = `export const ${language.toUpperCase()}_TEXTS: string = ${texts}${last};\n`;
  }
  return files;
}
