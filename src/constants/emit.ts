import { Type } from '../../assembly/shared/types';
import type { Builder } from '../ir/builder';
import { mapped } from '../ir/lists';
import type { NodeId } from '../ir/node';
import { isComposite, type Value, ZEROS } from './value';

/** Turns values into a module's constants. */
export class ConstantEmitter {
  /** A large table is interned once, however often it is used. */
  private readonly tables: Map<Value, NodeId>[] = [];

  constructor(private readonly builder: Builder) {}

  emit(type: Type, value: Value): NodeId {
    const { builder } = this;
    if (!isComposite(value)) return builder.constant(type, value as number);
    if (value === ZEROS) return builder.zero(type);
    const known = this.tables[type]?.get(value);
    if (known) return known;
    const elements = mapped(value, (element, index) => this.emit(builder.types.elementOf(type, index), element));
    const node = builder.composite(type, elements);
    if (type >= Type.FirstInTable) {
      this.tables[type] ??= new Map();
      this.tables[type].set(value, node);
    }
    return node;
  }
}
