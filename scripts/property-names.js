// Chooses short names for the properties that only the library sees.
//
// Types are structural, so an object may be used as any type whose required properties it has. Properties that could
// meet in that way form a family, and have one name. A family keeps its own if any of it is public, belongs to the
// language, or can be reached by a string. Families that are never on one object may share a short name.
import ts from 'typescript';

const { SymbolFlags, SyntaxKind, TypeFlags } = ts;

const RENAMEABLE = [
  SyntaxKind.PropertyDeclaration,
  SyntaxKind.PropertySignature,
  SyntaxKind.MethodDeclaration,
  SyntaxKind.MethodSignature,
  SyntaxKind.GetAccessor,
  SyntaxKind.SetAccessor,
  SyntaxKind.Parameter,
  SyntaxKind.PropertyAssignment,
  SyntaxKind.ShorthandPropertyAssignment,
];

/** The language looks these up unasked. */
const PROTOCOLS = ['length', 'toString', 'valueOf', 'toJSON', 'then'];

/** A property that holds one of these is never used as one that holds another. Any other type may be all of them. */
const SORTS = [TypeFlags.StringLike, TypeFlags.NumberLike, TypeFlags.BooleanLike, TypeFlags.Object];

const LETTERS = 'etnirsoaclhudpfmgbvywxkzjqETNIRSOACLHUDPFMGBVYWXKZJQ';
const nameAt = (i) =>
  LETTERS[i % LETTERS.length] + (i < LETTERS.length ? '' : nameAt(Math.floor(i / LETTERS.length) - 1));

const isOwn = (node) => !node.getSourceFile().isDeclarationFile;
const isOptional = (property) => (property.flags & SymbolFlags.Optional) !== 0;

/** The arguments of a generic type do not change which properties it has. */
const genericOf = (type) => (type.objectFlags & ts.ObjectFlags.Reference ? type.target : type);

class Family {
  /** The family that it has become part of. */
  whole = this;
  /** The identifiers that name it. */
  mentions = [];
  isKept = false;
  /** It may be read from an object that lacks it, or be copied onto one, so no other family can share its name. */
  isLoose = false;

  constructor(name) {
    this.name = name;
  }

  get root() {
    if (this.whole !== this) this.whole = this.whole.root;
    return this.whole;
  }

  join(other) {
    other.root.whole = this.root;
    return this;
  }
}

class Survey {
  /** By declaration, or by symbol for a property that has none. */
  families = new Map();
  /** For each object type, its families by name. */
  shapes = new Map();
  /** The types that objects are used as. */
  views = new Set();
  keptNames = new Set(PROTOCOLS);
  published = new Set();

  constructor(checker) {
    this.checker = checker;
  }

  familyAt(place, name) {
    if (!this.families.has(place)) {
      const family = new Family(name);
      const isStatic = place.modifiers?.some(({ kind }) => kind === SyntaxKind.StaticKeyword);
      family.isKept = !(RENAMEABLE.includes(place.kind) && isOwn(place) && ts.isIdentifier(place.name)) || isStatic;
      this.families.set(place, family);
    }
    return this.families.get(place);
  }

  /** The object types that a value of this type may have. */
  objectsOf(type) {
    const bound = type && (this.checker.getBaseConstraintOfType(type) ?? type);
    if (bound?.isUnion()) return bound.types.flatMap((part) => this.objectsOf(part));
    return bound && bound.flags & (TypeFlags.Object | TypeFlags.Intersection) ? [bound] : [];
  }

  shapeOf(instance) {
    const type = genericOf(instance);
    if (!this.shapes.has(type)) {
      const entries = type.getProperties().map((property) => {
        const places = property.declarations?.length ? property.declarations : [property];
        const family = places.map((place) => this.familyAt(place, property.name)).reduce((a, b) => a.join(b));
        family.isLoose ||= isOptional(property);
        return [property.name, family];
      });
      this.shapes.set(type, new Map(entries));
    }
    return this.shapes.get(type);
  }

  /** Notes that objects are used as this type, and gives its families. */
  view(type) {
    return this.objectsOf(type).flatMap((object) => {
      this.views.add(genericOf(object));
      return [...this.shapeOf(object).values()];
    });
  }

  mark(type, flag) {
    for (const family of this.view(type)) family[flag] = true;
  }

  /** Keeps all that can be reached from a type. */
  publish(type) {
    const { checker } = this;
    for (const object of this.objectsOf(type)) {
      if (this.published.has(object)) continue;
      this.published.add(object);
      this.mark(object, 'isKept');
      const isForeign = object.symbol?.declarations?.some((node) => ts.isInterfaceDeclaration(node) && !isOwn(node));
      const parts = object.objectFlags & ts.ObjectFlags.Reference ? [...checker.getTypeArguments(object)] : [];
      if (!isForeign && !checker.isArrayLikeType(object)) {
        const signatures = [...object.getCallSignatures(), ...object.getConstructSignatures()];
        const symbols = [...object.getProperties(), ...signatures.flatMap(({ parameters }) => parameters)];
        parts.push(...symbols.map((symbol) => checker.getTypeOfSymbol(symbol)));
        parts.push(...signatures.map((signature) => signature.getReturnType()));
        parts.push(object.getStringIndexType(), object.getNumberIndexType());
      }
      for (const part of parts) this.publish(part);
    }
  }

  /** Whether the type's properties are known only by strings. */
  isOpen(type) {
    if (!type) return false;
    return (type.flags & TypeFlags.Any) !== 0 || this.objectsOf(type).some((object) => object.getStringIndexType());
  }

  use(name, type) {
    const families = this.view(type).filter((family) => family.name === name.text);
    if (families.length > 0) families.reduce((a, b) => a.join(b)).mentions.push(name);
    else if (type.flags & TypeFlags.Any) this.keptNames.add(name.text);
  }

  declare(node, type) {
    const family = this.familyAt(node, node.name.text);
    family.mentions.push(node.name);
    for (const object of this.objectsOf(type)) this.shapeOf(object).get(node.name.text)?.join(family);
  }

  /** A value goes from one type to another. */
  flow(from, to) {
    this.view(to);
    if (this.isOpen(to)) this.mark(from, 'isKept');
    if (this.isOpen(from)) this.mark(to, 'isKept');
  }

  visit(node) {
    if (ts.isTypeNode(node) || ts.isImportDeclaration(node)) return;
    const { checker } = this;
    const typeOf = (part) => checker.getTypeAtLocation(part);
    const flowOf = (value) => this.flow(typeOf(value), checker.getContextualType(value));
    const { parent } = node;
    if (ts.isPropertyAccessExpression(node)) this.use(node.name, typeOf(node.expression));
    else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent) && !node.dotDotDotToken) {
      const name = node.propertyName ?? node.name;
      if (ts.isIdentifier(name)) this.use(name, typeOf(parent));
      else this.mark(typeOf(parent), 'isKept');
    } else if (ts.isElementAccessExpression(node)) {
      if (!checker.isTypeAssignableTo(typeOf(node.argumentExpression), checker.getNumberType()))
        this.mark(typeOf(node.expression), 'isKept');
    } else if (ts.isClassLike(node)) {
      const type = checker.getDeclaredTypeOfSymbol(typeOf(node).symbol);
      for (const base of [type, ...type.getBaseTypes()]) this.view(base);
      const parameters = node.members.find((member) => ts.isConstructorDeclaration(member))?.parameters ?? [];
      for (const member of [...node.members, ...parameters.filter(({ modifiers }) => modifiers)])
        if (member.name && ts.isIdentifier(member.name)) this.declare(member, type);
    } else if (ts.isObjectLiteralExpression(node)) this.visitLiteral(node, typeOf(node));
    else if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const isReflective = ['Object', 'Reflect', 'JSON'].includes(node.expression.expression?.text);
      for (const argument of node.arguments ?? []) {
        if (isReflective) this.mark(typeOf(argument), 'isKept');
        else flowOf(argument);
      }
    } else if (ts.isAsExpression(node)) {
      this.flow(typeOf(node.expression), typeOf(node));
      if (!ts.isConstTypeReference(node.type)) this.mark(typeOf(node), 'isLoose');
    } else if (ts.isForInStatement(node)) this.mark(typeOf(node.expression), 'isKept');
    else if (ts.isBinaryExpression(node) && node.operatorToken.kind === SyntaxKind.InKeyword) {
      if (ts.isStringLiteral(node.left)) this.keptNames.add(node.left.text);
      else this.mark(typeOf(node.right), 'isKept');
    } else if (ts.isBinaryExpression(node) && node.operatorToken.kind === SyntaxKind.EqualsToken) {
      if (ts.isObjectLiteralExpression(node.left))
        for (const { name } of node.left.properties) this.keptNames.add(name?.text);
      flowOf(node.right);
    } else if (ts.isReturnStatement(node) && node.expression) flowOf(node.expression);
    else if (ts.isArrowFunction(node) && !ts.isBlock(node.body)) flowOf(node.body);
    else if (node.initializer && (node.type || ts.isPropertyAssignment(node))) flowOf(node.initializer);
    ts.forEachChild(node, (child) => this.visit(child));
  }

  visitLiteral(node, type) {
    const expected = this.checker.getContextualType(node);
    this.flow(type, expected);
    for (const object of this.objectsOf(type)) this.shapeOf(object);
    for (const member of node.properties) {
      if (ts.isSpreadAssignment(member)) {
        this.view(this.checker.getTypeAtLocation(member.expression));
        this.mark(type, 'isLoose');
      } else if (ts.isIdentifier(member.name)) this.declare(member, type);
      else if (ts.isComputedPropertyName(member.name)) for (const side of [type, expected]) this.mark(side, 'isKept');
    }
  }

  /** As bits, which of `SORTS` a property may hold. */
  sortsOf(owner, name) {
    const property = owner.getProperties().find((other) => other.name === name);
    const type = this.checker.getNonNullableType(this.checker.getTypeOfSymbol(property));
    const bitOf = ({ flags }) => 1 << SORTS.findIndex((sort) => flags & sort);
    const bits = (type.isUnion() ? type.types : [type]).reduce((all, part) => all | bitOf(part), 0);
    return bits < 0 ? ~0 : bits;
  }

  /** Joins the properties of each type with those of every type that it could be used as. */
  joinShapes() {
    const types = [...this.shapes.keys()];
    const holders = new Map();
    for (const [type, shape] of this.shapes) {
      for (const name of shape.keys()) (holders.get(name) ?? holders.set(name, []).get(name)).push(type);
    }
    for (const type of this.views) {
      const view = this.shapeOf(type);
      if (view.size === 0) continue;
      const required = type.getProperties().flatMap((property) => (isOptional(property) ? [] : property.name));
      for (const other of holders.get(required[0]) ?? types) {
        const shape = this.shapeOf(other);
        const fits = (name) => !shape.has(name) || this.sortsOf(type, name) & this.sortsOf(other, name);
        if (!required.every((name) => shape.has(name)) || ![...view.keys()].every(fits)) continue;
        for (const [name, family] of view) shape.get(name)?.join(family);
      }
    }
    for (const family of this.families.values()) {
      const { root } = family;
      if (root === family) continue;
      root.mentions.push(...family.mentions);
      root.isKept ||= family.isKept;
      root.isLoose ||= family.isLoose;
    }
  }
}

/** The commonest families get the first names that none of their neighbours has. */
function chooseNames({ families, shapes, keptNames }) {
  const roots = [...families.values()].filter((family) => family.root === family);
  const isKept = (family) => family.isKept || keptNames.has(family.name);
  const reserved = new Set([...keptNames, ...roots.filter(isKept).map(({ name }) => name)]);
  const neighbours = new Map(roots.map((family) => [family, []]));
  for (const shape of shapes.values()) {
    const together = [...shape.values()].map(({ root }) => root);
    for (const family of together) neighbours.get(family).push(together);
  }
  const names = new Map();
  const renamed = roots.filter((family) => !isKept(family) && family.mentions.length > 0);
  for (const family of renamed.sort((a, b) => b.mentions.length - a.mentions.length)) {
    const rivals = family.isLoose ? names.keys() : neighbours.get(family).flat();
    const taken = new Set(Array.from(rivals, (rival) => names.get(rival)));
    let i = family.isLoose ? LETTERS.length : 0;
    while (taken.has(nameAt(i)) || reserved.has(nameAt(i))) i++;
    names.set(family, nameAt(i));
    if (family.isLoose) reserved.add(nameAt(i));
  }
  return names;
}

/**
 * For each of the program's own files, the new name of each property by where its identifier ends. All that the
 * `entries` export keeps its names, and so does any property with one of the `foreignNames`.
 */
export function shortPropertyNames(program, entries, foreignNames) {
  const checker = program.getTypeChecker();
  const survey = new Survey(checker);
  for (const name of foreignNames) survey.keptNames.add(name);
  const files = program.getSourceFiles().filter(isOwn);
  for (const file of files) survey.visit(file);
  for (const entry of entries) {
    for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))) {
      const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      survey.publish(checker.getTypeOfSymbol(symbol));
      survey.publish(checker.getDeclaredTypeOfSymbol(symbol));
    }
  }
  survey.joinShapes();
  const byFile = new Map(files.map((file) => [file, new Map()]));
  for (const [{ mentions }, name] of chooseNames(survey)) {
    for (const mention of mentions) byFile.get(mention.getSourceFile()).set(mention.end, name);
  }
  return byFile;
}
