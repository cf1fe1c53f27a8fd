// Projects on disk, and what the project model says of their files.
import { mkdirSync, symlinkSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { compileShader } from '../../src/project/compile';
import { Files } from '../../src/project/files';
import { languageOfFile } from '../../src/project/kinds';
import { reviewLiterals } from '../../src/project/literals/review';
import { openSource } from '../../src/project/open';
import { anchored } from '../../src/project/settings';
import { projectWith } from '../support/projects.js';

/** Lends a project some of this package's own dependencies. */
export function install(root, ...names) {
  mkdirSync(join(root, 'node_modules'), { recursive: true });
  for (const name of names)
    symlinkSync(
      resolve(name === 'sinter' ? '.' : `node_modules/${name}`),
      join(root, 'node_modules', name),
      'junction',
    );
  return root;
}

/** A diagnostic as `file:line:column severity code`. */
const brief =
  (root) =>
  ({ file, span, severity, code }) =>
    `${relative(root, file.name).replaceAll('\\', '/')}:${span.line}:${span.column} ${severity} ${code}`;

function firstOf(contents, { packages = ['three'], ...given }) {
  const root = install(projectWith({ 'package.json': '{}', ...contents }), ...packages);
  return { root, path: join(root, Object.keys(contents)[0]), files: new Files(), settings: anchored(given, root) };
}

/** Opens the first of the files. */
export async function open(contents, given = {}) {
  const { root, path, files, settings } = firstOf(contents, given);
  const options = { from: languageOfFile(path), defines: settings.defines, fileName: path };
  const shader = await openSource(path, files.text(path).text, { path, settings, options, files });
  const diagnostics = shader.check();
  const compile = (more) => compileShader(shader, { ...options, ...more });
  return { root, shader, files, diagnostics, said: diagnostics.map(brief(root)), compile };
}

export const saidOf = async (contents, settings) => (await open(contents, settings)).said;

/** The literals in the first of the files, and that file with them minified. */
export async function review(contents, given = {}) {
  const { root, path, files, settings } = firstOf(contents, given);
  const file = files.text(path);
  const { diagnostics, unchecked, edits } = await reviewLiterals(file, { path, settings, files }, true);
  const minified = edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((all, { start, end, text }) => all.slice(0, start) + text + all.slice(end), file.text);
  return { diagnostics, said: diagnostics.map(brief(root)), unchecked: unchecked.length, minified };
}
