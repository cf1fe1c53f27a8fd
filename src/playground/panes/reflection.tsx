import type { Reflection, StageVariable } from '../../entries';
import { Absent, Select } from '../controls';
import { REFLECTED } from '../state';
import { valueText } from './overrides';
import type { PaneProps } from './props';
import { Table } from './table';

export function ReflectionPane({ state, update, report }: PaneProps) {
  const reflection = state.reflected === 'source' ? report?.declared : report?.output.value?.reflection;
  return (
    <>
      <div class="toolbar">
        <Select
          label="Interface of"
          choices={REFLECTED}
          value={state.reflected}
          onChange={(reflected) => update({ reflected })}
        />
      </div>
      {reflection ? <Interface {...reflection} /> : <Absent>{report?.output.reason}</Absent>}
    </>
  );
}

function Interface(reflection: Reflection) {
  const tables = tablesOf(reflection);
  if (tables.every(({ rows }) => rows.length === 0)) return <Absent>The shader has no interface.</Absent>;
  return (
    <div class="reflection">
      {tables.map((table) => (
        <Table key={table.caption} {...table} />
      ))}
    </div>
  );
}

/** GLSL ES leaves bindings and some locations to the host, which reflection says with -1. */
const ifFixed = (place: number | string) => (place === -1 ? '' : place);

function tablesOf({ entry, uniforms, storage, textures, samplers, immediates, overrides, structs }: Reflection) {
  const entryPoints = Object.values(entry).flat();
  const resources = [...uniforms, ...storage, ...textures, ...samplers];
  resources.sort((a, b) => a.group - b.group || a.binding - b.binding);
  const variables = (owner: string, direction: string, list: StageVariable[]) =>
    list.map(({ name, type, location }) => [owner, direction, ifFixed(location), name, type.name]);
  return [
    {
      caption: 'Entry points',
      columns: ['Name', 'Stage', 'Workgroup'],
      rows: entryPoints.map(({ name, stage, workgroupSize }) => [
        name,
        stage,
        workgroupSize?.map((size) => size ?? '?').join(' × '),
      ]),
    },
    {
      caption: 'Bindings',
      columns: ['Group', 'Binding', 'Name', 'Kind', 'Type', 'Bytes'],
      rows: resources.map(({ group, binding, name, resourceType, access, type, size }) => [
        ifFixed(group),
        ifFixed(binding),
        name,
        resourceType.startsWith('storage') ? `${resourceType}, ${access}` : resourceType,
        type.name,
        size || '',
      ]),
    },
    {
      caption: 'Immediates',
      columns: ['Name', 'Type', 'Bytes'],
      rows: immediates.map(({ name, type, size }) => [name, type.name, size]),
    },
    {
      caption: 'Inputs and outputs',
      columns: ['Entry point', 'Way', 'Location', 'Name', 'Type'],
      rows: entryPoints.flatMap(({ name, inputs, outputs }) => [
        ...variables(name, 'in', inputs),
        ...variables(name, 'out', outputs),
      ]),
    },
    {
      caption: 'Overrides',
      columns: ['Name', 'ID', 'Type', 'Value'],
      rows: overrides.map((override) => [override.name, override.id, override.type.name, valueText(override)]),
    },
    ...structs.map(({ name, size, members = [] }) => ({
      caption: `struct ${name}, ${size} bytes`,
      columns: ['Offset', 'Member', 'Type', 'Bytes'],
      rows: members.map((member) => [member.offset, member.name, member.type.name, member.size]),
    })),
  ];
}
