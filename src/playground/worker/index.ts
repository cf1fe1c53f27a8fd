import { LanguageService } from '../../language';
import type { Answer, Question } from '../asker';
import { readingOf } from '../likely-language';
import type { State } from '../state';
import { reportOn } from './report';

self.onmessage = ({ data }: MessageEvent<{ compile: State } | { question: Question }>) => {
  if ('question' in data) self.postMessage(answer(data.question));
  else {
    self.postMessage('started');
    self.postMessage(reportOn(data.compile));
  }
};

/** A service reads its text once, for any number of questions. */
let last: (Question & { service: LanguageService }) | undefined;

function answer(question: Question): Answer {
  const { topic, source, language, offset } = question;
  if (last?.source !== source || last.language !== language) {
    last = { ...question, service: LanguageService.of(source, readingOf(language)) };
  }
  return last.service[topic](offset);
}
