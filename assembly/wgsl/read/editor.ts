// What an editor asks of the WGSL reader, in place of `checkWgsl`. src/language/wgsl/ makes the calls.

import { NONE } from '../../ir/nodes';
import { Overriding } from '../../shared/wgsl-request';
import { Syntax } from '../../shared/wgsl-syntax';
import { crossingWords } from '../../support/crossing';
import { List } from '../../support/list';
import { Name } from '../../support/names';
import { checkModule } from './check';
import { items } from './parse';
import { data, kinds, Node, third } from './tree';

export { parse as parseWgsl } from './parse';

/** Rows of `ItemField`s. */
export function wgslItems(): List {
  return items;
}

/** Between parsing and checking, gives a declaration or a use the name that it has among all of WESL's modules. */
export function qualifyName(node: Node, name: Name): void {
  data[node] = name;
  if (kinds[node] === Syntax.Name) third[node] = NONE;
}

export function checkParsedWgsl(): void {
  crossingWords.clear();
  checkModule(Overriding.None);
}
