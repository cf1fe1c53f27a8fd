// The buffers through which the host hands data in and out. Each holds its contents until the next crossing.
import { Bytes } from './bytes';
import { List } from './list';

export const crossingWords = new List();
export const crossingText = new Bytes();
