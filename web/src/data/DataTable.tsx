import { Group, Pagination, Table, Text, UnstyledButton } from '@mantine/core';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { formatCount } from '../ui';
import './data.css';

export interface Column<Row> {
  title: string;
  /** What it sorts by and, without `show`, what it shows. Columns of buttons have none. */
  value?(row: Row): string | number;
  show?(row: Row): ReactNode;
  /** Columns without one share the rest. */
  width?: number;
  numeric?: boolean;
  wraps?: boolean;
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  columns: Column<Row>[];
  keyOf(row: Row): string;
  selected?: string;
  /** Runs on a click or Enter. With `follow`, the arrow keys run it too. */
  onSelect?(row: Row): void;
  follow?: boolean;
}

const pageSize = 100;
const collator = new Intl.Collator(undefined, { numeric: true });
const compare = (a: string | number = '', b: string | number = '') =>
  typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));

/** Sorts by any column, and draws a page of rows at a time. */
export function DataTable<Row>({ label, rows, columns, keyOf, selected, onSelect, follow }: Props<Row>) {
  const [order, setOrder] = useState<{ title: string; sign: number }>();
  const [wantedPage, setPage] = useState(1);
  const by = columns.find(({ title }) => title === order?.title)?.value;
  const sorted = order && by ? rows.toSorted((a, b) => order.sign * compare(by(a), by(b))) : rows;
  const pages = Math.ceil(rows.length / pageSize);
  const page = Math.max(Math.min(wantedPage, pages), 1);
  const shown = sorted.slice((page - 1) * pageSize, page * pageSize);
  const tabStop = Math.max(
    shown.findIndex((row) => keyOf(row) === selected),
    0,
  );

  function sortBy({ title, numeric }: Column<Row>) {
    setOrder({ title, sign: order?.title === title ? -order.sign : numeric ? -1 : 1 });
    setPage(1);
  }
  function onKeyDown(event: KeyboardEvent<HTMLElement>, index: number) {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0, ' ': 0 }[event.key];
    const row = step === undefined ? undefined : shown[index + step];
    if (event.target !== event.currentTarget || step === undefined || !row) return;
    event.preventDefault();
    (event.currentTarget.parentElement?.children[index + step] as HTMLElement).focus();
    if (step === 0 || follow) onSelect?.(row);
  }

  return (
    <>
      <Table
        className="data-table"
        aria-label={label}
        layout="fixed"
        miw={columns.reduce((sum, { width = 110 }) => sum + width, 0)}
        stickyHeader
        highlightOnHover={!!onSelect}
      >
        <Table.Thead>
          <Table.Tr>
            {columns.map((column) => {
              const sign = order?.title === column.title ? order.sign : 0;
              const Arrow = sign > 0 ? ArrowUp : ArrowDown;
              return (
                <Table.Th
                  key={column.title}
                  w={column.width}
                  data-numeric={column.numeric}
                  aria-label={column.title}
                  aria-sort={sign > 0 ? 'ascending' : sign < 0 ? 'descending' : undefined}
                >
                  {column.value && (
                    <UnstyledButton onClick={() => sortBy(column)}>
                      {column.title}
                      {sign !== 0 && <Arrow size={12} />}
                    </UnstyledButton>
                  )}
                </Table.Th>
              );
            })}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((row, index) => (
            <Table.Tr
              key={keyOf(row)}
              aria-current={keyOf(row) === selected || undefined}
              tabIndex={onSelect && (index === tabStop ? 0 : -1)}
              onClick={onSelect && ((event) => (event.target as Element).closest('a, button') ?? onSelect(row))}
              onKeyDown={onSelect && ((event) => onKeyDown(event, index))}
            >
              {columns.map((column) => {
                const value = column.value?.(row);
                return (
                  <td
                    key={column.title}
                    data-numeric={column.numeric}
                    data-wraps={column.wraps}
                    title={typeof value === 'string' && !column.wraps ? value : undefined}
                  >
                    {column.show ? column.show(row) : typeof value === 'number' ? formatCount(value) : value}
                  </td>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {pages > 1 && (
        <Group justify="space-between" p="xs">
          <Text size="xs" c="dimmed">
            {formatCount((page - 1) * pageSize + 1)}–{formatCount((page - 1) * pageSize + shown.length)} of{' '}
            {formatCount(rows.length)}
          </Text>
          <Pagination
            size="xs"
            total={pages}
            value={page}
            onChange={setPage}
            getControlProps={(control) => ({ 'aria-label': `${control} rows` })}
          />
        </Group>
      )}
    </>
  );
}
