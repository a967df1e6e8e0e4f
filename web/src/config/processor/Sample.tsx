import { Group, Select, Text, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { useId, useMemo, useState } from 'react';
import { api, path, type Sample, type Samples } from '../../api';
import { formatBytes } from '../../ui';
import { IconButton } from '../form/IconButton';

const typedKey = 'typed';
const noneKey = 'none';

/** Reads lines of name=value. */
function parseAttributes(text: string) {
  const lines = text.split('\n').filter((line) => line.trim());
  return Object.fromEntries(lines.map((line) => line.split('=')).map(([name = '', ...value]) => [name.trim(), value.join('=')]));
}

export type Sampling = ReturnType<typeof useSample>;

/** The FlowFile that expressions and trials are given: a queued one, or one that the user types. */
export function useSample(id: string, inputRequirement: string | undefined, enabled: boolean) {
  const takesInput = inputRequirement !== 'INPUT_FORBIDDEN';
  const { data, refetch } = useQuery({
    queryKey: ['samples', useId()],
    queryFn: () => api.get<Samples>(path`/runnel-api/processors/${id}/samples`),
    enabled: enabled && takesInput,
    // It changes only when the user asks.
    staleTime: 'static',
    gcTime: 0,
  });
  const [chosen, choose] = useState<string | null>(null);
  const [typed, setTyped] = useState({ attributes: 'filename=sample.txt', content: '' });
  const queued = data?.samples ?? [];
  const options = [
    ...queued.map((s, at) => ({
      value: `${s.connectionId} ${s.uuid}`,
      label: `Queued ${at + 1}: ${formatBytes(s.size ?? 0)}, ${s.attributes.filename}`,
    })),
    ...(inputRequirement === 'INPUT_REQUIRED' ? [] : [{ value: noneKey, label: 'No input' }]),
    ...(takesInput ? [{ value: typedKey, label: 'A sample that you type' }] : []),
  ];
  const index = Math.max(
    options.findIndex((option) => option.value === chosen),
    0,
  );
  const key = options[index]?.value;
  const typedSample = useMemo(() => ({ attributes: parseAttributes(typed.attributes), content: typed.content }), [typed]);
  const sample: Sample | undefined = key === typedKey ? typedSample : queued[index];
  return { takesInput, sample, key, options, choose, typed, setTyped, refetch };
}

export function Pairs({ pairs, isChanged }: { pairs: Record<string, string>; isChanged?: (name: string) => boolean }) {
  return (
    <dl className="pairs verbatim">
      {Object.entries(pairs)
        .sort(([a], [b]) => a.localeCompare(b))
        .flatMap(([name, value]) => [
          <dt key={`name ${name}`}>{name}</dt>,
          <dd key={`value ${name}`} data-changed={isChanged?.(name) || undefined}>
            {value}
          </dd>,
        ])}
    </dl>
  );
}

export function SampleFields({
  sampling: { takesInput, sample, key, options, choose, typed, setTyped, refetch },
}: {
  sampling: Sampling;
}) {
  if (!takesInput) {
    return (
      <Text size="sm" c="dimmed">
        It is a source, so a trial runs it once.
      </Text>
    );
  }
  const lines = { autosize: true, maxRows: 8, spellCheck: false, classNames: { input: 'verbatim' } };
  return (
    <>
      <Group gap={4} wrap="nowrap">
        <Select flex={1} aria-label="Sample" data={options} value={key} allowDeselect={false} onChange={choose} />
        <IconButton label="Look in the queue again" icon={RefreshCw} onClick={refetch} />
      </Group>
      {key === typedKey ? (
        <>
          <Textarea
            {...lines}
            label="Attributes"
            placeholder="name=value, one a line"
            minRows={2}
            value={typed.attributes}
            onChange={(event) => setTyped({ ...typed, attributes: event.target.value })}
          />
          <Textarea
            {...lines}
            label="Content"
            minRows={3}
            value={typed.content}
            onChange={(event) => setTyped({ ...typed, content: event.target.value })}
          />
        </>
      ) : (
        sample && (
          <div style={{ maxHeight: 180, overflow: 'auto' }}>
            <Pairs pairs={sample.attributes} />
          </div>
        )
      )}
    </>
  );
}
