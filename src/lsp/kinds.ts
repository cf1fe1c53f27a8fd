// The protocol's names for the kinds of symbol.
import { CompletionItemKind as Item, SymbolKind as Outline, SemanticTokenTypes as Token } from 'vscode-languageserver';
import type { SymbolKind } from '../language';

/** A keyword is left to the editor's grammar. */
export const KINDS: Record<SymbolKind, { item: Item; outline: Outline; token?: Token }> = {
  function: { item: Item.Function, outline: Outline.Function, token: Token.function },
  struct: { item: Item.Struct, outline: Outline.Struct, token: Token.struct },
  alias: { item: Item.Class, outline: Outline.TypeParameter, token: Token.type },
  member: { item: Item.Field, outline: Outline.Field, token: Token.property },
  parameter: { item: Item.Variable, outline: Outline.Variable, token: Token.parameter },
  variable: { item: Item.Variable, outline: Outline.Variable, token: Token.variable },
  constant: { item: Item.Constant, outline: Outline.Constant, token: Token.variable },
  macro: { item: Item.Constant, outline: Outline.Constant, token: Token.macro },
  type: { item: Item.Class, outline: Outline.Class, token: Token.type },
  keyword: { item: Item.Keyword, outline: Outline.Key },
  attribute: { item: Item.Property, outline: Outline.Property, token: Token.decorator },
  word: { item: Item.EnumMember, outline: Outline.EnumMember, token: Token.enumMember },
  swizzle: { item: Item.Field, outline: Outline.Field, token: Token.property },
};

export const LEGEND = {
  tokenTypes: [...new Set(Object.values(KINDS).flatMap(({ token }) => token ?? []))] as string[],
  tokenModifiers: ['declaration', 'readonly', 'defaultLibrary'],
};
