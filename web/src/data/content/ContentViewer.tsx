import { Alert, Button, Center, Checkbox, Group, Loader, NativeSelect, SegmentedControl, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useId, useState } from 'react';
import { formatBytes } from '../../ui';
import { type Encoding, encodings, markedEncoding } from './chunks';
import './content.css';
import { type FormatName, formats, guessFormat, holdsJson } from './formats';
import { PagedContent } from './PagedContent';
import { type ContentSource, downloadContent, openContent } from './source';

const choices = Object.entries(formats).map(([value, { label }]) => ({ value, label }));

export default function ContentViewer({ source, title = 'Content' }: { source: ContentSource; title?: string }) {
  const [chosenFormat, setFormat] = useState<FormatName>();
  const [chosenEncoding, setEncoding] = useState<Encoding>();
  const [header, setHeader] = useState(true);
  const download = useMutation({ mutationFn: () => downloadContent(source) });
  const { data: opened, error } = useQuery({
    queryKey: ['content', useId(), source.path],
    queryFn: () => openContent(source),
    enabled: source.size > 0,
    structuralSharing: false,
    staleTime: 'static',
    gcTime: 0,
  });
  const name = chosenFormat ?? (opened ? guessFormat(opened.head, source.filename, source.mimeType) : 'text');
  const reading = opened && { ...opened, header, encoding: chosenEncoding ?? markedEncoding(opened.head) };
  return (
    <section className="content" aria-label={title}>
      <Group className="content-head" gap="xs">
        <Text size="sm" fw={600}>
          {title}
        </Text>
        <Text size="xs" c="dimmed" mr="auto">
          {formatBytes(source.size)}
        </Text>
        {reading && name === 'table' && !holdsJson(reading) && (
          <Checkbox size="xs" label="Header row" checked={header} onChange={(event) => setHeader(event.target.checked)} />
        )}
        {reading && formats[name].decodes && (
          <NativeSelect
            size="xs"
            aria-label="Encoding"
            data={[...encodings]}
            value={reading.encoding}
            onChange={(event) => setEncoding(event.target.value as Encoding)}
          />
        )}
        {reading && (
          <SegmentedControl
            size="xs"
            aria-label="Format"
            data={choices}
            value={name}
            onChange={(to) => setFormat(to as FormatName)}
          />
        )}
        <Button size="xs" variant="default" leftSection={<Download size={14} />} onClick={() => download.mutate()}>
          Download
        </Button>
      </Group>
      {reading ? (
        <PagedContent key={`${source.path} ${name} ${reading.encoding} ${header}`} format={formats[name]} reading={reading} />
      ) : error ? (
        <Alert color="yellow" m="sm">
          {error.message}
        </Alert>
      ) : (
        <Center flex={1} c="dimmed" fz="sm">
          {source.size === 0 ? 'The content is empty.' : <Loader size="sm" />}
        </Center>
      )}
    </section>
  );
}
