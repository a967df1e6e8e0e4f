import { Alert, Table, Text } from '@mantine/core';
import { useEffect, useState } from 'react';
import { formatCount } from '../../ui';
import type { Body, Rows } from './pages';
import { TextView } from './TextView';

const mostColumns = 100;
const longestCell = 1000;

function TableView({ columns, rows, first, titles = [] }: Rows) {
  const shown = columns.slice(0, mostColumns);
  return (
    <div className="content-table" tabIndex={0}>
      {titles.length > 0 && (
        <Text size="xs" c="dimmed" px={10} py={4} truncate>
          Above the header: {titles.join(' · ').slice(0, longestCell)}
        </Text>
      )}
      <Table stickyHeader withColumnBorders verticalSpacing={4} aria-label="Records">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={1}>#</Table.Th>
            {shown.map((name, i) => (
              <Table.Th key={i}>{name.slice(0, longestCell)}</Table.Th>
            ))}
            {columns.length > mostColumns && <Table.Th>{formatCount(columns.length - mostColumns)} more columns</Table.Th>}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, r) => (
            <tr key={first + r}>
              <th scope="row">{formatCount(first + r)}</th>
              {shown.map((_, i) => {
                const cell = row[i]?.slice(0, longestCell) ?? '';
                return (
                  <td key={i} title={cell.length > 40 ? cell : undefined}>
                    {cell}
                  </td>
                );
              })}
            </tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

function ImageView({ blob }: { blob: Blob }) {
  const [url, setUrl] = useState<string>();
  const [size, setSize] = useState<string | null>('');
  useEffect(() => {
    const made = URL.createObjectURL(blob);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);
  if (size === null)
    return (
      <Alert color="yellow" m="sm">
        The image is damaged, or too large for this browser.
      </Alert>
    );
  return (
    <div className="content-image">
      <img
        src={url}
        alt="The content"
        onLoad={({ currentTarget: image }) => setSize(`${image.naturalWidth} × ${image.naturalHeight}`)}
        onError={() => setSize(null)}
      />
      <Text size="xs" c="dimmed">
        {size}
      </Text>
    </div>
  );
}

export function PageBody({ body, isFirst }: { body: Body; isFirst: boolean }) {
  switch (body.kind) {
    case 'text':
      // A later page does not know how many lines came before it.
      return <TextView text={body.text} language={body.language} wrap numbered={isFirst} />;
    case 'hex':
      return <TextView text={body.text} wrap={false} numbered={false} />;
    case 'table':
      return <TableView key={body.first} {...body} />;
    case 'image':
      return <ImageView blob={body.blob} />;
  }
}
