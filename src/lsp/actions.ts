// Quick fixes, and the actions that show a shader's other forms.
import { type CodeAction, CodeActionKind } from 'vscode-languageserver';
import { fixesFor } from '../language';
import { diagnosticOf, pathOfDiagnostic } from './diagnostics';
import { rangeIn } from './documents';
import { FORMS, type FormParams, SHOW_COMMAND } from './protocol';
import type { Session, View } from './session';

function quickFixes({ documents }: Session, { document, path, units }: View, from: number, to: number): CodeAction[] {
  const actions = new Map<string, CodeAction>();
  for (const root of new Set(units.map(({ root }) => root))) {
    for (const found of root.diagnostics) {
      const { start, end } = found.span;
      if (pathOfDiagnostic(found, root) !== path || end < from || start > to) continue;
      const origin = Math.max(0, ...units.map(({ origin }) => (root.path === path && origin <= start ? origin : 0)));
      for (const { title, edit } of fixesFor(found, document.getText(), origin))
        actions.set(`${edit.start} ${title}`, {
          title,
          kind: CodeActionKind.QuickFix,
          isPreferred: true,
          diagnostics: [diagnosticOf(found, document, root, documents)],
          edit: { changes: { [document.uri]: [{ range: rangeIn(document, edit), newText: edit.text }] } },
        });
    }
  }
  return [...actions.values()];
}

export function serveActions(session: Session): void {
  session.connection.onCodeAction(async ({ textDocument, range, context: { only } }) => {
    const view = await session.viewOf(textDocument.uri);
    if (!view) return null;
    const [from, to] = [range.start, range.end].map((position) => view.document.offsetAt(position));
    const canShow = view.units.some(({ shader, service }) => shader && service.covers(from, view.path));
    const shows = (canShow ? FORMS : []).map((form): CodeAction => {
      const title = `Show the ${form === 'assembly' ? form : `${form} shader`}`;
      const params: FormParams = { uri: textDocument.uri, form, position: range.start };
      return { title, kind: CodeActionKind.Source, command: { title, command: SHOW_COMMAND, arguments: [params] } };
    });
    return [...quickFixes(session, view, from, to), ...shows].filter(({ kind = '' }) => only?.includes(kind) ?? true);
  });
}
