// The requests that are about one document: hover, completion, signatures, symbols, colours and hints.
import {
  type DocumentSymbol,
  type InlayHint,
  InlayHintKind,
  SemanticTokensBuilder,
  type SymbolInformation,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { distinct, type OutlineItem } from '../language';
import { rangeIn } from './documents';
import { includePaths } from './include-paths';
import { KINDS, LEGEND } from './kinds';
import { SHADER_GLOB } from './protocol';
import { holdsLiterals } from './root';
import type { Session, View } from './session';

/** A search for symbols reads no more files than this. */
const MOST_FILES_SEARCHED = 50;

/** The first answer that one of the shaders has. */
function firstOf<Answer>({ units }: View, ask: (unit: View['units'][0]) => Answer | undefined): Answer | undefined {
  for (const unit of units) {
    const answer = ask(unit);
    if (answer) return answer;
  }
  return undefined;
}

/** A file that several shaders include is read in the first. A script has a shader for each literal. */
const ownUnits = ({ units, path }: View) => (holdsLiterals(path) ? units : units.slice(0, 1));

export const outlineOf = (view: View): OutlineItem[] =>
  distinct(
    ownUnits(view).flatMap(({ service }) =>
      service.outline(view.path).map((item) => ({ ...item.nameRange, file: '', item })),
    ),
  ).map(({ item }) => item);

const symbolOf = (
  document: TextDocument,
  { name, kind, detail, nameRange, children, ...range }: OutlineItem,
): DocumentSymbol => ({
  name,
  kind: KINDS[kind].outline,
  detail,
  range: rangeIn(document, range),
  selectionRange: rangeIn(document, nameRange),
  children: children.map((child) => symbolOf(document, child)),
});

const flatSymbolOf = (document: TextDocument, { name, kind, nameRange }: OutlineItem): SymbolInformation => ({
  name,
  kind: KINDS[kind].outline,
  location: { uri: document.uri, range: rangeIn(document, nameRange) },
});

export function typeHintsOf(view: View): InlayHint[] {
  const hints = new Map(
    ownUnits(view)
      .flatMap(({ service }) => service.typeHints(view.path))
      .map((hint) => [hint.offset, hint]),
  );
  return Array.from(hints.values(), ({ offset, label, isInsertable }) => {
    const position = view.document.positionAt(offset);
    const textEdits = isInsertable ? [{ range: { start: position, end: position }, newText: label }] : undefined;
    return { position, label, kind: InlayHintKind.Type, textEdits };
  });
}

export function serveReading(session: Session): void {
  const { connection, workspace, documents } = session;

  connection.onHover(async (params) => {
    const view = await session.viewAt(params);
    return (
      view &&
      firstOf(view, ({ service }) => {
        const hover = service.hover(view.offset, view.path);
        return (
          hover && {
            range: rangeIn(view.document, hover),
            contents: session.markup(hover.notes, hover.code, service.language),
          }
        );
      })
    );
  });

  connection.onCompletion(async (params) => {
    const paths = await includePaths(session, params);
    if (paths) return paths;
    const view = await session.viewAt(params);
    // A colon starts a completion only as a part of WESL's `::`.
    if (!view || (params.context?.triggerCharacter === ':' && view.document.getText()[view.offset - 2] !== ':'))
      return null;
    const { items = [] } = firstOf(view, ({ service }) => service.completions(view.offset, view.path)) ?? {};
    return items.map(({ label, kind, detail, note }, i) => ({
      label,
      kind: KINDS[kind].item,
      detail,
      documentation: note,
      sortText: `${i}`.padStart(5, '0'),
    }));
  });

  connection.onSignatureHelp(async (params) => {
    const view = await session.viewAt(params);
    const help = view && firstOf(view, ({ service }) => service.signatureHelp(view.offset, view.path));
    return (
      help && {
        signatures: help.signatures.map(({ label, parameters }) => ({
          label,
          documentation: help.notes.join('\n\n') || undefined,
          parameters: parameters.map(({ start, end }) => ({ label: [start, end] as [number, number] })),
        })),
        activeSignature: help.signature,
        activeParameter: help.parameter,
      }
    );
  });

  connection.onDocumentSymbol(async ({ textDocument }) => {
    const view = await session.viewOf(textDocument.uri);
    if (!view) return null;
    return session.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport
      ? outlineOf(view).map((item) => symbolOf(view.document, item))
      : outlineOf(view).map((item) => flatSymbolOf(view.document, item));
  });

  connection.onWorkspaceSymbol(async ({ query }) => {
    const matches = (text: string) => text.toLowerCase().includes(query.toLowerCase());
    const symbols: SymbolInformation[] = [];
    let searched = 0;
    for (const path of new Set([...documents.open.keys(), ...(await workspace.filesMatching(SHADER_GLOB))])) {
      const document = documents.at(path);
      if (!document || !matches(document.getText())) continue;
      if (searched++ === MOST_FILES_SEARCHED) break;
      const [root] = await workspace.rootsOf(path);
      const items = outlineOf({ document, path, units: (await root.units()).map((unit) => ({ ...unit, root })) });
      symbols.push(...items.filter(({ name }) => matches(name)).map((item) => flatSymbolOf(document, item)));
    }
    return symbols;
  });

  connection.languages.semanticTokens.on(async ({ textDocument }) => {
    const view = await session.viewOf(textDocument.uri);
    // An editor takes a document's tokens from one server, and a script's are those of its own language.
    if (!view || holdsLiterals(view.path)) return null;
    const builder = new SemanticTokensBuilder();
    for (const { start, end, kind, isDeclaration, isReadOnly, isBuiltin } of view.units[0]?.service.tokens(view.path) ??
      []) {
      const { line, character } = view.document.positionAt(start);
      const type = LEGEND.tokenTypes.indexOf(KINDS[kind].token ?? '');
      if (type >= 0)
        builder.push(line, character, end - start, type, +isDeclaration | (+isReadOnly << 1) | (+isBuiltin << 2));
    }
    return { data: builder.build().data };
  });
}
