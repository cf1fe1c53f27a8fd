// A shader's optimised, translated or assembly form, in a document beside it that follows its edits.
import {
  commands,
  type Disposable,
  EventEmitter,
  languages,
  type TextDocumentChangeEvent,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import { type BaseLanguageClient, LSPErrorCodes, State } from 'vscode-languageclient';
import {
  CONFIG_GLOB,
  FORM_REQUEST,
  FORMS,
  type Form,
  type FormParams,
  type FormResult,
  SHADER_GLOB,
  SHOW_COMMAND,
} from '../../../src/lsp/protocol';
import { positionAfter } from './position';

const SCHEME = 'sinter';
/** Longer than the 250 ms for which the client holds back the changes on disk from the server. */
const REFRESH_DELAY_MS = 400;

const COMMANDS: Record<Form, string> = {
  optimised: 'sinter.showOptimised',
  translated: 'sinter.showTranslated',
  assembly: 'sinter.showAssembly',
};

const LABELS: Record<Form, string> = { optimised: 'Optimised', translated: 'Translated', assembly: 'AMD assembly' };

interface OpenForm {
  params: FormParams;
  /** The last that the shader gave. */
  result?: FormResult;
}

export function registerForms(client: BaseLanguageClient): Disposable[] {
  const changed = new EventEmitter<Uri>();
  async function request(params: FormParams): Promise<FormResult> {
    // The server answers only for open documents, and a form outlasts its source's tab. An untitled one is gone for good.
    const source = Uri.parse(params.uri);
    if (source.scheme !== 'untitled') await workspace.openTextDocument(source);
    return client.sendRequest<FormResult>(FORM_REQUEST, params).catch((error) => {
      // An edit or an automatic save cancels the server's work, so it is asked again.
      if (error.code !== LSPErrorCodes.ContentModified) throw error;
      return request(params);
    });
  }

  const open = new Map<string, OpenForm>();
  /** The address says what is shown, so a form that was closed can be opened again. */
  function formAt(uri: Uri): OpenForm {
    const form = open.get(`${uri}`) ?? { params: JSON.parse(uri.query) };
    open.set(`${uri}`, form);
    return form;
  }

  async function show(params: FormParams): Promise<void> {
    try {
      const result = await request(params);
      const uri = Uri.from({ scheme: SCHEME, path: `/${result.name}`, query: JSON.stringify(params) });
      open.set(`${uri}`, { params, result });
      const language = result.language === 'asm' ? 'amdgpu' : result.language;
      const document = await languages.setTextDocumentLanguage(await workspace.openTextDocument(uri), language);
      await window.showTextDocument(document, { viewColumn: ViewColumn.Beside, preserveFocus: true });
    } catch (error) {
      // A notification would make a link of `[text](command:…)`, and the message may quote the shader.
      const reason = (error as Error).message.replaceAll('](', '] (');
      window.showErrorMessage(`Sinter cannot show the ${params.form} form: ${reason}`);
    }
  }

  async function showAtCursor(given?: Form): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor) return void window.showErrorMessage('Open a shader first.');
    const form = given ?? (await window.showQuickPick(FORMS.map((form) => ({ form, label: LABELS[form] }))))?.form;
    const { uri } = editor.document;
    const { line, character } = editor.selection.active;
    const source = uri.scheme === SCHEME ? formAt(uri).params : { uri: `${uri}`, position: { line, character } };
    if (form) await show({ ...source, form });
  }

  async function provideTextDocumentContent(uri: Uri): Promise<string> {
    const form = formAt(uri);
    try {
      form.result = await request(form.params);
      return form.result.text;
    } catch (error) {
      const { language, text = '' } = form.result ?? {};
      const note = `Out of date: ${(error as Error).message}`.replace(/^/gm, language === 'asm' ? '; ' : '// ');
      return `${note}\n${text}`;
    }
  }

  let timer: ReturnType<typeof setTimeout>;
  function refreshSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const { document } of window.visibleTextEditors)
        if (document.uri.scheme === SCHEME) changed.fire(document.uri);
    }, REFRESH_DELAY_MS);
  }

  function follow({ document: { uri }, contentChanges }: TextDocumentChangeEvent): void {
    if ([SCHEME, 'output'].includes(uri.scheme)) return;
    for (const { params } of open.values()) {
      if (`${Uri.parse(params.uri)}` === `${uri}`) params.position &&= positionAfter(params.position, contentChanges);
    }
    // Any file may be one that a shader includes.
    refreshSoon();
  }

  const watchers = [SHADER_GLOB, CONFIG_GLOB].map((glob) => workspace.createFileSystemWatcher(glob));
  return [
    changed,
    ...watchers,
    ...watchers.flatMap((disk) => [
      disk.onDidCreate(refreshSoon),
      disk.onDidChange(refreshSoon),
      disk.onDidDelete(refreshSoon),
    ]),
    // After trust is granted, the new server has the JavaScript config.
    client.onDidChangeState(({ newState }) => newState === State.Running && refreshSoon()),
    workspace.registerTextDocumentContentProvider(SCHEME, { onDidChange: changed.event, provideTextDocumentContent }),
    workspace.onDidChangeTextDocument(follow),
    // A change of language has this event too.
    workspace.onDidCloseTextDocument(({ uri, isClosed }) => isClosed && open.delete(`${uri}`)),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('sinter') && refreshSoon()),
    window.onDidChangeVisibleTextEditors(refreshSoon),
    // A lens says what to show. The editor's title gives only the file, and the palette nothing.
    commands.registerCommand(SHOW_COMMAND, (given?: FormParams | Uri) =>
      given && 'form' in given ? show(given) : showAtCursor(),
    ),
    ...FORMS.map((form) => commands.registerCommand(COMMANDS[form], () => showAtCursor(form))),
  ];
}
