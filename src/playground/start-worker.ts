export const startWorker = (): Worker => new Worker(new URL('./worker/index.ts', import.meta.url), { type: 'module' });
