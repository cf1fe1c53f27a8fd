// What the handlers of one connection share.
import {
  type ClientCapabilities,
  type Connection,
  LSPErrorCodes,
  type MarkupContent,
  MarkupKind,
  type Position,
  ResponseError,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { Documents } from './documents';
import type { Host } from './host';
import type { EditorSettings, InitializationOptions } from './protocol';
import type { Root, Unit } from './root';
import { DEFAULT_SETTINGS } from './settings';
import { Workspace } from './workspace';

/** An open document, and the shaders that it is a part of. */
export interface View {
  document: TextDocument;
  path: string;
  units: (Unit & { root: Root })[];
}

export const modified = () => new ResponseError(LSPErrorCodes.ContentModified, 'the document has changed');

export const failed = (message: string) => new ResponseError(LSPErrorCodes.RequestFailed, message);

export class Session {
  readonly documents = new Documents();
  readonly workspace: Workspace;
  capabilities: ClientCapabilities = {};
  options: InitializationOptions = {};
  settings: EditorSettings = DEFAULT_SETTINGS;

  constructor(
    readonly connection: Connection,
    readonly host: Host,
  ) {
    this.workspace = new Workspace(this.documents, host);
  }

  /** Throws if the document is edited meanwhile, since the request's positions would then be wrong. */
  async viewOf(uri: string): Promise<View | undefined> {
    const path = this.documents.pathOf(uri);
    const document = this.documents.open.get(path);
    if (!document) return undefined;
    const { version } = document;
    const units: View['units'] = [];
    for (const root of await this.workspace.rootsOf(path))
      units.push(...(await root.units()).map((unit) => ({ ...unit, root })));
    if (document.version !== version) throw modified();
    return { document, path, units };
  }

  /** With only the shaders that have that place. */
  async viewAt({ textDocument, position }: { textDocument: { uri: string }; position: Position }) {
    const view = await this.viewOf(textDocument.uri);
    if (!view) return undefined;
    const offset = view.document.offsetAt(position);
    const units = view.units.filter(({ service }) => service.covers(offset, view.path));
    return units.length > 0 ? { ...view, units, offset } : undefined;
  }

  /** The notes may be the user's comments, and so stay plain text. */
  markup(notes: string[], code?: string, language = ''): MarkupContent {
    if (!this.capabilities.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown))
      return { kind: MarkupKind.PlainText, value: [code ?? [], notes].flat().join('\n\n') };
    const fence = '`'.repeat(Math.max(2, ...(code?.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
    const block = code ? `${fence}${language}\n${code}\n${fence}` : [];
    const escaped = notes.map((note) => note.replace(/[\\`*_[\]<>&~|$]|^[#=+-]/gm, '\\$&'));
    return { kind: MarkupKind.Markdown, value: [block, escaped].flat().join('\n\n') };
  }
}
