// The requests that may lead to other files: definitions, references and renaming.
import { resolve } from 'node:path';
import { Range as LineRange, type Location as UriLocation } from 'vscode-languageserver';
import { distinct, type LanguageService, type Location, RenameError } from '../language';
import { Includes } from '../project/includes';
import { languageOfFile } from '../project/kinds';
import { isWesl } from '../project/wesl/shader';
import { rangeIn } from './documents';
import { editsToRename } from './rename';
import { failed, type Session, type View } from './session';

type Place = View & { offset: number };

/** The file that the line at a place includes. */
function includedAt({ documents }: Session, { document, path, offset, units }: Place): UriLocation | undefined {
  const { line } = document.positionAt(offset);
  const text = document.getText(LineRange.create(line, 0, line + 1, 0));
  const [name] = new Includes(units[0].root.settings, documents.newFiles()).allIn(text, path);
  return name ? { uri: documents.uriOf(resolve(name)), range: LineRange.create(0, 0, 0, 0) } : undefined;
}

/** The shaders that include the files of these words, and the WESL that may import them. */
async function servicesReaching(
  { workspace, documents }: Session,
  words: Location[],
  name: string,
): Promise<LanguageService[]> {
  const paths = [...new Set(words.map(({ file }) => resolve(file)))];
  const mayImport = (path: string) => languageOfFile(path) === 'wgsl' && isWesl(documents.at(path)?.getText() ?? '');
  const roots = new Set([...(await workspace.rootsReaching(paths)), ...(await workspace.rootsNaming(name, mayImport))]);
  return (await Promise.all([...roots].map((root) => root.units()))).flat().map(({ service }) => service);
}

/** The name at a place, as the first of the shaders that knows it has it. */
function wordAt({ units, offset, path }: Place) {
  const service = units.find(({ service }) => service.references(offset, path).length > 0)?.service ?? units[0].service;
  return { ...service.prepareRename(offset, path), file: path };
}

async function refusing<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof RenameError ? failed(error.message) : error;
  }
}

export function serveNavigation(session: Session): void {
  const { connection, documents, workspace } = session;
  const gathered = ({ units, offset, path }: Place, question: 'definition' | 'typeDefinition' | 'references') =>
    distinct(units.flatMap(({ service }) => service[question](offset, path)));

  connection.onDefinition(async (params) => {
    const place = await session.viewAt(params);
    if (place) return includedAt(session, place) ?? documents.locationsOf(gathered(place, 'definition'));
    // The line of an include is no part of the shader, whose text has the file in its place.
    const view = await session.viewOf(params.textDocument.uri);
    return view?.units[0] && includedAt(session, { ...view, offset: view.document.offsetAt(params.position) });
  });

  connection.onTypeDefinition(async (params) => {
    const place = await session.viewAt(params);
    return place && documents.locationsOf(gathered(place, 'typeDefinition'));
  });

  connection.onDocumentHighlight(async (params) => {
    const place = await session.viewAt(params);
    const own = place && gathered(place, 'references').filter(({ file }) => file === place.path);
    return place && own?.map((location) => ({ range: rangeIn(place.document, location) }));
  });

  connection.onReferences(async (params) => {
    const place = await session.viewAt(params);
    if (!place) return null;
    const [near, declarations] = [gathered(place, 'references'), gathered(place, 'definition')];
    const [{ start = 0, end = 0 } = {}] = near.filter(({ file }) => file === place.path);
    const name = place.document.getText().slice(start, end);
    const others = name && declarations.length > 0 ? await servicesReaching(session, declarations, name) : [];
    const far = declarations.flatMap(({ file, start }) => others.flatMap((service) => service.references(start, file)));
    const isWanted = (each: Location) =>
      params.context.includeDeclaration ||
      !declarations.some(({ file, start }) => file === each.file && start === each.start);
    return documents.locationsOf(distinct([...near, ...far]).filter(isWanted));
  });

  connection.onPrepareRename(async (params) => {
    const place = await session.viewAt(params);
    return place && refusing(() => rangeIn(place.document, wordAt(place)));
  });

  connection.onRenameRequest(async (params) => {
    // An edit to a file that has changed unnoticed would spoil it.
    workspace.forget();
    const place = await session.viewAt(params);
    return place && refusing(async () => ({ changes: await editsToRename(session, wordAt(place), params.newName) }));
  });
}
