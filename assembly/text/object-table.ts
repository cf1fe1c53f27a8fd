import { SideTable } from '../support/side-table';

/** A `SideTable` of objects. They last for one compile, so clear it before each. */
@unmanaged
export class ObjectTable<T> {
  private addresses: SideTable = new SideTable();

  has(id: i32): bool {
    return this.addresses[id] !== 0;
  }

  /** For an ID that it has. */
  get(id: i32): T {
    if (!ASC_NO_ASSERT) assert(this.has(id));
    return changetype<T>(this.addresses[id]);
  }

  set(id: i32, object: T): void {
    this.addresses[id] = changetype<i32>(object);
  }

  clear(): void {
    this.addresses.clear();
  }
}
