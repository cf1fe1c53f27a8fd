// The files of the extension that are made from the project's own tables.
import { version } from '../../package.json';
import { GPUS } from '../../src/amd/analysis';
import { ASSEMBLY } from './grammars/assembly.js';
import { GLSL } from './grammars/glsl.js';
import { EMBEDDED, HOSTS, INJECTIONS } from './grammars/literals.js';
import { PAGE_INJECTION } from './grammars/pages.js';
import { WESL, WGSL } from './grammars/wgsl.js';
import written from './manifest.json';

export const GRAMMARS = [WGSL, WESL, GLSL, ASSEMBLY, ...INJECTIONS, PAGE_INJECTION];

export const pathOf = ({ scopeName }) => `grammars/${scopeName}.json`;

export const MANIFEST = { ...structuredClone(written), version };
MANIFEST.contributes.configuration.properties['sinter.gpu'].enum = GPUS;
MANIFEST.contributes.grammars = GRAMMARS.map((grammar) => ({
  scopeName: grammar.scopeName,
  path: `./${pathOf(grammar)}`,
  ...(grammar.injectionSelector
    ? { injectTo: HOSTS, embeddedLanguages: EMBEDDED }
    : { language: grammar.scopeName.replace('source.', '') }),
}));
