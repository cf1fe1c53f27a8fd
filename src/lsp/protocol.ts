// What a client may send besides the standard protocol. It imports only types, so an extension can bundle it.
import type { Position } from 'vscode-languageserver';
import type { Gpu } from '../amd/analysis';

/** They come in `initializationOptions`, and later under `sinter` in `workspace/didChangeConfiguration`. */
export interface EditorSettings {
  gpu: Gpu;
  waveSize: 32 | 64;
  typeHints: boolean;
  registerHints: boolean;
  costLens: boolean;
}

export interface InitializationOptions extends Partial<EditorSettings> {
  /** Lets the server run the workspace's code: a JavaScript config, and the packages `three` and `wesl`. */
  trusted?: boolean;
  /** The client has `SHOW_COMMAND` itself, and answers it with `FORM_REQUEST`. */
  showsForms?: boolean;
  /** In a browser, the address of the script that the cost worker runs. */
  costWorker?: string;
}

export const FORMS = ['optimised', 'translated', 'assembly'] as const;
export type Form = (typeof FORMS)[number];

/** The one argument of `SHOW_COMMAND`, and the parameters of `FORM_REQUEST`. */
export interface FormParams {
  uri: string;
  form: Form;
  /** It chooses among a script's literals, and among entry points where only one can be shown. */
  position?: Position;
  entryPoint?: string;
}

export interface FormResult {
  /** A name for a file, such as `blur.optimised.wgsl`. */
  name: string;
  language: 'wgsl' | 'glsl' | 'asm';
  text: string;
}

export const SHOW_COMMAND = 'sinter.show';
export const FORM_REQUEST = 'sinter/form';

/** A server in a browser has no disk, and asks its client. `{ glob }` gives a list of URIs. */
export const FIND_FILES_REQUEST = 'sinter/findFiles';
/** `{ uri }` gives the text, or `null` if there is no such file. */
export const READ_FILE_REQUEST = 'sinter/readFile';

const SHADER_EXTENSIONS = 'wgsl,wesl,glsl,vert,frag,comp,vs,fs,vsh,fsh,glslv,glslf';
export const SHADER_GLOB = `**/*.{${SHADER_EXTENSIONS}}`;
export const SCRIPT_GLOB = '**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,html,htm,vue,svelte}';
/** Besides shaders, the files that say how they are read. */
export const CONFIG_GLOB = '**/{sinter.config.*,wesl.toml,package.json}';
