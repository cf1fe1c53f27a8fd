import type { ComponentChild } from 'preact';

interface TableProps {
  caption: string;
  columns: string[];
  rows: ComponentChild[][];
}

export const Table = ({ caption, columns, rows }: TableProps) =>
  rows.length === 0 ? null : (
    <table>
      <caption>{caption}</caption>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, i) => (
              <td key={columns[i]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
