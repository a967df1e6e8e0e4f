import { ActionIcon, Alert, Center, Group, Loader, Slider, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, type LucideIcon } from 'lucide-react';
import { useId, useState } from 'react';
import { formatBytes, formatCount } from '../../ui';
import type { Format, Reading } from './formats';
import { PageBody } from './PageBody';
import type { Page } from './pages';

function Step({ label, icon: Icon, go }: { label: string; icon: LucideIcon; go: (() => void) | false }) {
  // A button that is really disabled would drop the focus at the last page.
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      aria-label={label}
      aria-disabled={!go}
      opacity={go ? 1 : 0.35}
      onClick={go || undefined}
    >
      <Icon size={16} />
    </ActionIcon>
  );
}

/** The content in one format, a page at a time. */
export function PagedContent({ format, reading }: { format: Format; reading: Reading }) {
  const { stride } = format;
  const { size } = reading.content;
  const [index, setIndex] = useState(0);
  const [openers, setOpeners] = useState<(() => Promise<Page>)[]>([]);
  const query = useQuery({
    queryKey: ['content page', useId(), index],
    queryFn: () => openers[index - 1]?.() ?? format.open(reading, index * (stride ?? 0)),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    staleTime: 'static',
    gcTime: 0,
  });
  const { data: page, error } = query;
  const last = stride ? Math.ceil(size / stride) - 1 : undefined;
  const next = query.isPlaceholderData ? undefined : page?.next;
  const hasNext = last === undefined ? next !== undefined : index < last;
  const goNext = () => {
    if (next) setOpeners([...openers.slice(0, index), next]);
    setIndex(index + 1);
  };
  const rows = page?.body.kind === 'table' ? page.body : undefined;
  return (
    <>
      <div className="content-body" aria-busy={query.isFetching}>
        {error ? (
          <Alert color="yellow" m="sm">
            {error.message}
          </Alert>
        ) : page ? (
          <PageBody body={page.body} isFirst={index === 0} />
        ) : (
          <Center h="100%">
            <Loader size="sm" />
          </Center>
        )}
      </div>
      {(index > 0 || page?.next || !!last) && (
        <Group className="content-foot" gap={4} wrap="nowrap">
          <Step label="First page" icon={ChevronFirst} go={index > 0 && (() => setIndex(0))} />
          <Step label="Previous page" icon={ChevronLeft} go={index > 0 && (() => setIndex(index - 1))} />
          <Step label="Next page" icon={ChevronRight} go={hasNext && goNext} />
          {last !== undefined && (
            <>
              <Step label="Last page" icon={ChevronLast} go={hasNext && (() => setIndex(last))} />
              <Scrubber index={index} last={last} stride={stride ?? 0} onChange={setIndex} />
            </>
          )}
          <Text size="xs" c="dimmed" ml="auto" role="status" style={{ whiteSpace: 'nowrap' }}>
            {rows?.rows.length
              ? `Rows ${formatCount(rows.first)}–${formatCount(rows.first + rows.rows.length - 1)}`
              : `Page ${formatCount(index + 1)}${last === undefined ? '' : ` of ${formatCount(last + 1)}`}`}
            {page && ` · to ${formatBytes(page.end)} of ${formatBytes(size)}`}
          </Text>
        </Group>
      )}
    </>
  );
}

/** Asks for a page only when it is let go. */
function Scrubber({
  index,
  last,
  stride,
  onChange,
}: {
  index: number;
  last: number;
  stride: number;
  onChange(to: number): void;
}) {
  const [held, setHeld] = useState<number>();
  const letGo = (to: number) => {
    setHeld(undefined);
    onChange(to);
  };
  return (
    <Slider
      flex={1}
      mx="sm"
      size="xs"
      max={last}
      value={held ?? index}
      label={(at) => formatBytes(at * stride)}
      thumbLabel="Position"
      onChange={setHeld}
      onChangeEnd={letGo}
    />
  );
}
