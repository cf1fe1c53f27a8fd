import { resolve } from 'node:path';
import type { VitePlugin } from 'unplugin';
import type { Environment } from 'vite';
import type { Session } from '../session';
import { refuseRivals } from './rollup';

export const viteHooks = (session: Session, another: () => VitePlugin): Partial<VitePlugin> => ({
  // Vite builds each Worker apart, with plugins of its own.
  config: () => ({ worker: { plugins: () => [another()] } }),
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
