import type { LanguageService } from '../language';
import { startWorker } from './start-worker';
import type { Language } from './state';

export type Topic = 'hover' | 'completions' | 'definition';

export interface Question<About extends Topic = Topic> {
  topic: About;
  source: string;
  language: Language;
  offset: number;
}

export type Answer<About extends Topic = Topic> = ReturnType<LanguageService[About]> | undefined;

const TIME_LIMIT_MS = 20_000;

/** Puts questions to the language service. It has a Worker of its own, so that no compile can delay it. */
export class Asker {
  private worker?: Worker;
  /** The Worker answers in order. */
  private readonly waiting: ((answer: Answer) => void)[] = [];

  async ask<About extends Topic>(question: Question<About>): Promise<Answer<About>> {
    this.worker ??= Object.assign(startWorker(), {
      onmessage: ({ data }: MessageEvent<Answer>) => this.waiting.shift()?.(data),
      onerror: () => this.giveUp(),
    });
    this.worker.postMessage({ question });
    const deadline = setTimeout(() => this.giveUp(), TIME_LIMIT_MS);
    const answer = await new Promise<Answer>((resolve) => this.waiting.push(resolve));
    clearTimeout(deadline);
    return answer as Answer<About>;
  }

  private giveUp(): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const resolve of this.waiting.splice(0)) resolve(undefined);
  }
}
