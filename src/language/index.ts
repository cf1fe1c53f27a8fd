// The language service, for any editor: see docs/editors.md.
export * from './answers';
export { fixesFor } from './fixes';
export { distinct, LanguageService, renameIn } from './service';
