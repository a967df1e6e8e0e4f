import { Box, Group, Input, SegmentedControl, SimpleGrid, Stack } from '@mantine/core';
import { type Plugins, type ProcessorDTO, useGet } from '../../api';
import { ColourField } from '../form/ColourField';
import type { Form } from '../form/edits';
import { ChoiceField, LinesField, NumberField, TextField } from '../form/fields';
import { pluginGroup } from '../properties/parts';
import { bulletinLevels } from '../properties/settings';
import type { ProcessorValues } from './subject';

interface Props {
  form: Form<ProcessorValues>;
  component: ProcessorDTO;
}

const strategies = [
  { value: 'TIMER_DRIVEN', label: 'Timer' },
  { value: 'CRON_DRIVEN', label: 'Cron' },
];

export function Scheduling({ form, component }: Props) {
  const { saved, values } = form;
  function choose(schedulingStrategy: string) {
    const hourly = schedulingStrategy === 'CRON_DRIVEN' ? '0 0 * * * ?' : '1 hour';
    form.set({
      schedulingStrategy,
      schedulingPeriod: schedulingStrategy === saved.schedulingStrategy ? saved.schedulingPeriod : hourly,
    });
  }
  return (
    <Stack maw={460}>
      <Input.Wrapper label="Strategy" labelElement="div">
        <SegmentedControl
          fullWidth
          aria-label="Strategy"
          data={strategies}
          value={values.schedulingStrategy}
          readOnly={form.readOnly}
          onChange={choose}
        />
      </Input.Wrapper>
      <TextField
        form={form}
        name="schedulingPeriod"
        label="Run schedule"
        description={
          values.schedulingStrategy === 'CRON_DRIVEN'
            ? 'Second, minute, hour, day, month and weekday. 0 30 6 * * ? is 6:30 each day.'
            : 'The pause between runs, such as 5 sec or 1 hour. With 0 sec, it runs whenever there is work.'
        }
      />
      <NumberField
        form={{ ...form, readOnly: form.readOnly || !component.supportsParallelProcessing }}
        name="concurrentlySchedulableTaskCount"
        label="Concurrent tasks"
        min={1}
        description={
          component.supportsParallelProcessing
            ? 'With more than one, FlowFiles may leave in another order.'
            : 'This type runs one task at a time.'
        }
      />
      <ChoiceField
        form={form}
        name="executionNode"
        label="Runs on"
        choices={{ ALL: 'All nodes', PRIMARY: 'The primary node' }}
        description="A single server is its own primary."
      />
    </Stack>
  );
}

export function Settings({ form, component: { bundle, type } }: Props) {
  const isPlugin = bundle?.group === pluginGroup;
  const versions = useGet<Plugins>(isPlugin ? '/runnel-api/plugins' : undefined)
    .data?.plugins.filter((plugin) => plugin.name === bundle?.artifact && plugin.processors.includes(type ?? ''))
    .map(({ version }) => [version, version]);
  return (
    <Stack>
      <Group align="flex-start">
        <Box flex={1}>
          <TextField form={form} name="name" label="Name" />
        </Box>
        <ColourField form={form} />
      </Group>
      {isPlugin && (
        <ChoiceField
          form={form}
          name="version"
          label="Plugin version"
          choices={Object.fromEntries(versions ?? [])}
          description="It keeps its state and its queue. The form and Try it follow the new version once you apply."
        />
      )}
      <SimpleGrid cols={3}>
        <TextField
          form={form}
          name="penaltyDuration"
          label="Penalty duration"
          description="How long a penalized FlowFile waits."
        />
        <TextField
          form={form}
          name="yieldDuration"
          label="Yield duration"
          description="How long it rests when it cannot go on."
        />
        <ChoiceField
          form={form}
          name="bulletinLevel"
          label="Bulletin level"
          choices={bulletinLevels}
          description="The least that shows on the canvas."
        />
      </SimpleGrid>
      <LinesField form={form} name="comments" label="Comments" />
    </Stack>
  );
}
