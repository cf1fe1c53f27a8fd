import { resolve } from 'node:path';
import type { VitePlugin } from 'unplugin';
import type { Environment } from 'vite';
import { Files } from '../../project/files';
import { LITERAL_HINT } from '../../project/literals/find';
import { edited, review } from '../literals';
import { listOf } from '../options';
import type { Session } from '../session';
import { refuseRivals } from './rollup';

export const viteHooks = (session: Session, another: () => VitePlugin[]): Partial<VitePlugin> => ({
  // Vite builds each Worker apart, with plugins of its own.
  config: () => ({ worker: { plugins: another } }),
  configResolved({ isProduction }) {
    session.isProduction = isProduction;
  },
  // A browser's request names any path it likes, and Vite checks only the files that it reads itself.
  async configureServer() {
    const { isFileLoadingAllowed, normalizePath } = await import('vite');
    session.mayRead = ({ file, link = file }, context) => {
      const { config } = (context as { environment: Environment }).environment;
      const isAllowed = (path: string) => isFileLoadingAllowed(config, normalizePath(path));
      return config.consumer === 'server' || (isAllowed(file) && isAllowed(link));
    };
  },
  // Vite does not link a module that never loaded to its includes.
  hotUpdate({ file }) {
    if (!session.suspects.has(resolve(file)) || this.environment.name !== 'client') return;
    session.suspects.clear();
    this.environment.hot.send({ type: 'full-reload' });
  },
  transform: refuseRivals(session),
});

/** Only Vite takes a page for its input. */
export function pageHooks(session: Session): Partial<VitePlugin> {
  let warn: (message: string) => void;
  return {
    configResolved({ logger }) {
      warn = logger.warn;
    },
    transformIndexHtml: {
      order: 'pre',
      async handler(html, { filename }) {
        if (!LITERAL_HINT.test(html)) return undefined;
        // A project that runs Vite through npx cannot import it, so this is put off until it is needed.
        const { exclude } = session.options;
        if (exclude && !(await import('vite')).createFilter(null, listOf(exclude))(filename)) return undefined;
        const reviewed = await review(html, filename, new Files(), session);
        if ('error' in reviewed) throw Object.assign(new Error(reviewed.error.message), reviewed.error);
        for (const { message } of reviewed.warnings) warn(message);
        return (await edited(html, reviewed.edits)).toString();
      },
    },
  };
}
