import type { RollupPlugin } from 'unplugin';
import { rivalMessage } from '../messages';
import { SHADER_ID, splitId } from '../request';
import type { Session } from '../session';

export const rollupHooks = (session: Session): Partial<RollupPlugin> => ({
  buildStart() {
    session.isProduction = !this.meta.watchMode;
  },
  // Rollup alone takes a query for part of the file's name.
  async resolveId(id, importer) {
    const [path, query] = splitId(id);
    if (!query || !SHADER_ID.test(id)) return null;
    const resolved = await this.resolve(path, importer);
    return resolved && { ...resolved, id: resolved.id + query };
  },
  transform: refuseRivals(session),
});

interface Parser {
  parse(code: string): { body: object[] };
  error(message: string): never;
}

/** A plugin that turns a shader's text into a module would make a string of this plugin's, with no named export. */
export const refuseRivals = ({ loaded }: Session) => ({
  order: 'post' as const,
  filter: { id: SHADER_ID },
  handler(this: Parser, code: string, id: string): undefined {
    if (!loaded.has(id) || this.parse(code).body.some(exportsReflection)) return;
    this.error(rivalMessage(id, 'another plugin, such as vite-plugin-glsl,'));
  },
});

interface Statement {
  type?: string;
  declaration?: object | null;
  specifiers?: { exported: { name?: string } }[];
}

const exportsReflection = ({ type, declaration, specifiers }: Statement) =>
  type === 'ExportNamedDeclaration' &&
  (declaration || specifiers?.some(({ exported }) => exported.name === 'reflection'));
