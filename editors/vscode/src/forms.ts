// A shader's optimised, translated or assembly form, in a document beside it that follows its edits.
import { commands, type Disposable, EventEmitter, languages, Uri, ViewColumn, window, workspace } from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import {
  FORM_REQUEST,
  FORMS,
  type Form,
  type FormParams,
  type FormResult,
  SHOW_COMMAND,
} from '../../../src/lsp/protocol';

const SCHEME = 'sinter';
const REFRESH_DELAY_MS = 400;

const COMMANDS: Record<Form, string> = {
  optimised: 'sinter.showOptimised',
  translated: 'sinter.showTranslated',
  assembly: 'sinter.showAssembly',
};

const LABELS: Record<Form, string> = { optimised: 'Optimised', translated: 'Translated', assembly: 'AMD assembly' };

export function registerForms(client: BaseLanguageClient): Disposable[] {
  const changed = new EventEmitter<Uri>();
  /** By a form's address, the last text that its shader gave. */
  const lastGood = new Map<string, FormResult>();
  const request = (params: FormParams) => client.sendRequest<FormResult>(FORM_REQUEST, params);

  async function show(params: FormParams): Promise<void> {
    try {
      const result = await request(params);
      const uri = Uri.from({ scheme: SCHEME, path: `/${result.name}`, query: JSON.stringify(params) });
      lastGood.set(`${uri}`, result);
      const language = result.language === 'asm' ? 'amdgpu' : result.language;
      const document = await languages.setTextDocumentLanguage(await workspace.openTextDocument(uri), language);
      await window.showTextDocument(document, { viewColumn: ViewColumn.Beside, preserveFocus: true });
    } catch (error) {
      // A notification would make a link of `[text](command:…)`, and the message may quote the shader.
      window.showErrorMessage((error as Error).message.replaceAll('](', '] ('));
    }
  }

  async function showAtCursor(given?: Form): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor) return void window.showErrorMessage('Open a shader first.');
    const form = given ?? (await window.showQuickPick(FORMS.map((form) => ({ form, label: LABELS[form] }))))?.form;
    const { uri } = editor.document;
    const { line, character } = editor.selection.active;
    const source = uri.scheme === SCHEME ? JSON.parse(uri.query) : { uri: `${uri}`, position: { line, character } };
    if (form) await show({ ...source, form });
  }

  async function provideTextDocumentContent(uri: Uri): Promise<string> {
    try {
      const result = await request(JSON.parse(uri.query));
      lastGood.set(`${uri}`, result);
      return result.text;
    } catch (error) {
      const { language, text = '' } = lastGood.get(`${uri}`) ?? {};
      const note = `Out of date: ${(error as Error).message}`.replace(/^/gm, language === 'asm' ? '; ' : '// ');
      return `${note}\n${text}`;
    }
  }

  // Any file may be one that the shader includes.
  let timer: ReturnType<typeof setTimeout>;
  function refreshSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const { document } of window.visibleTextEditors)
        if (document.uri.scheme === SCHEME) changed.fire(document.uri);
    }, REFRESH_DELAY_MS);
  }

  return [
    changed,
    workspace.registerTextDocumentContentProvider(SCHEME, { onDidChange: changed.event, provideTextDocumentContent }),
    workspace.onDidChangeTextDocument(
      ({ document }) => [SCHEME, 'output'].includes(document.uri.scheme) || refreshSoon(),
    ),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('sinter') && refreshSoon()),
    window.onDidChangeVisibleTextEditors(refreshSoon),
    // A lens says what to show. The editor's title gives only the file, and the palette nothing.
    commands.registerCommand(SHOW_COMMAND, (given?: FormParams | Uri) =>
      given && 'form' in given ? show(given) : showAtCursor(),
    ),
    ...FORMS.map((form) => commands.registerCommand(COMMANDS[form], () => showAtCursor(form))),
  ];
}
