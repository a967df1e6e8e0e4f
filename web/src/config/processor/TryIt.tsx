import { Alert, Badge, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import { api, path, type Sample, type Trial, type TrialOutput } from '../../api';
import { formatBytes, plural } from '../../ui';
import { own } from '../form/edits';
import { sentence } from '../properties/settings';
import { Pairs, SampleFields, type Sampling } from './Sample';

function Output({ output: { relationship, attributes, size, content }, sample }: { output: TrialOutput; sample?: Sample }) {
  const bytes = Uint8Array.from(atob(content), (char) => char.charCodeAt(0));
  return (
    <Paper withBorder p="xs" component="article" aria-label={`Output to ${relationship}`}>
      <Group justify="space-between" mb={6}>
        <Badge color={relationship === 'failure' ? 'red' : undefined}>{relationship}</Badge>
        <Text size="xs" c="dimmed">
          {bytes.length < size && `The first ${formatBytes(bytes.length)} of `}
          {formatBytes(size)}
        </Text>
      </Group>
      {size > 0 && (
        <pre className="verbatim trial-content">{bytes.includes(0) ? '(not text)' : new TextDecoder().decode(bytes)}</pre>
      )}
      <Pairs
        pairs={attributes}
        isChanged={(name) => !['uuid', 'path'].includes(name) && own(sample?.attributes, name) !== attributes[name]}
      />
    </Paper>
  );
}

function Outcome({ trial, sample }: { trial: Trial; sample?: Sample }) {
  if (trial.problems.length > 0) {
    return (
      <Alert variant="default" className="caution" p="xs" title="It cannot be tried">
        {trial.problems.map(sentence).join(' ')}
      </Alert>
    );
  }
  return (
    <>
      <Text size="sm" fw={500}>
        {trial.total > 0 ? `${plural(trial.total, 'FlowFile')} came out` : 'Nothing came out'}
        {trial.total > trial.outputs.length && `, of which these are the first ${trial.outputs.length}`}.
        {trial.kept && ' It kept the sample in its queue.'}
        {trial.timedOut && ' It was stopped at the time limit.'}
      </Text>
      {trial.outputs.map((output, index) => (
        <Output key={index} output={output} sample={sample} />
      ))}
      {trial.log.map(({ level, message }, index) => (
        <Text key={index} className="verbatim" size="xs" c={{ ERROR: 'var(--bad)', WARN: 'var(--warn)' }[level] ?? 'dimmed'}>
          {message}
        </Text>
      ))}
    </>
  );
}

export function TryIt({ id, config, sampling }: { id: string; config: object; sampling: Sampling }) {
  const request = { config, sample: sampling.sample };
  const trial = useMutation({
    mutationFn: (sent: typeof request & { consent: boolean }) => api.post<Trial>(path`/runnel-api/processors/${id}/trial`, sent),
    meta: { quiet: true },
    gcTime: 0,
  });
  const isOutdated = JSON.stringify(request) !== JSON.stringify({ ...trial.variables, consent: undefined });
  return (
    <aside className="trial" aria-label="Try it">
      <Group justify="space-between">
        <Title order={3}>See what it does</Title>
        <Button
          size="xs"
          variant="light"
          leftSection={<FlaskConical size={14} />}
          loading={trial.isPending}
          onClick={() => trial.mutate({ ...request, consent: false })}
        >
          Try it
        </Button>
      </Group>
      <SampleFields sampling={sampling} />
      <Stack gap="xs" className="section-head" aria-live="polite">
        {trial.error && (
          <Alert color="red" p="xs">
            {trial.error.message}
          </Alert>
        )}
        {trial.isIdle && (
          <Text size="sm" c="dimmed">
            A trial uses the settings as they are in this form. It saves nothing, and takes nothing from the queue.
          </Text>
        )}
        {trial.data?.needsConsent && (
          <Alert variant="default" className="caution" p="xs" title="This processor acts outside the flow">
            A trial would really write its files, send its requests or run its commands.
            <Button
              size="xs"
              variant="default"
              mt="xs"
              display="block"
              onClick={() => trial.mutate({ ...request, consent: true })}
            >
              Run it for real
            </Button>
          </Alert>
        )}
        {trial.data && !trial.data.needsConsent && (
          <>
            {isOutdated && (
              <Text size="xs" c="var(--warn)">
                The settings or the sample have changed since this trial.
              </Text>
            )}
            <Outcome trial={trial.data} sample={trial.variables.sample} />
          </>
        )}
      </Stack>
    </aside>
  );
}
