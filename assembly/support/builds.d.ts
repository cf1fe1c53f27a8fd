/** Defined in the builds that read only what the web's shaders may have, so that they carry no code for the rest. */
declare const WEB_ONLY: i32;

/** Defined in the build for editors, whose readers get past any error and report none: see docs/editors.md. */
declare const EDITOR: i32;
