import { Button, Group, Input, Paper, Select, Stack, TextInput } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { ArrowDown, ArrowUp, Copy, ListChecks, Plus, Trash2, X } from 'lucide-react';
import { useMemo } from 'react';
import { EmptyState } from '../../ui';
import { ValueInput } from '../expression/ValueInput';
import type { Form } from '../form/edits';
import { LinesField } from '../form/fields';
import { IconButton } from '../form/IconButton';
import { row, useRowLimit } from '../form/row';
import { formatCriteria, parseCriteria, type Rule } from './criteria';
import type { ProcessorValues } from './subject';

const policies = [
  { value: 'USE_CLONE', label: 'Each gets a copy of the FlowFile' },
  { value: 'USE_ORIGINAL', label: 'All apply to the one FlowFile, in this order' },
];

const newCondition = () => ({ id: randomId('condition-'), expression: '' });
const newAction = () => ({ id: randomId('action-'), attribute: '', value: '' });

function More({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <Button size="compact-xs" variant="subtle" leftSection={<Plus size={12} />} onClick={onClick} style={{ alignSelf: 'start' }}>
      {label}
    </Button>
  );
}

function RuleFields({ rule, readOnly, onChange }: { rule: Rule; readOnly: boolean; onChange: (change: Partial<Rule>) => void }) {
  const { conditions, actions } = rule;
  const value = { sees: 'attributes', readOnly } as const;
  return (
    <Stack gap={6}>
      <Input.Label labelElement="div">If all of these are true</Input.Label>
      {conditions.map((condition, at) => (
        <Group key={at} gap={4} align="flex-start" wrap="nowrap">
          <div style={{ flex: 1, minWidth: 0 }}>
            <ValueInput
              {...value}
              label={`Condition ${at + 1}`}
              hint="Such as ${fileSize:gt(1024)}"
              value={condition.expression}
              onChange={(expression) => onChange({ conditions: conditions.with(at, { ...condition, expression }) })}
            />
          </div>
          <IconButton
            label={`Remove condition ${at + 1}`}
            icon={X}
            disabled={readOnly || conditions.length < 2}
            onClick={() => onChange({ conditions: conditions.toSpliced(at, 1) })}
          />
        </Group>
      ))}
      {!readOnly && <More label="Add condition" onClick={() => onChange({ conditions: [...conditions, newCondition()] })} />}
      <Input.Label labelElement="div">Set these attributes</Input.Label>
      {actions.map((action, at) => (
        <Group key={at} gap={4} align="flex-start" wrap="nowrap">
          <TextInput
            w="32%"
            aria-label={`Attribute ${at + 1}`}
            placeholder="Attribute"
            readOnly={readOnly}
            value={action.attribute}
            onChange={(event) => onChange({ actions: actions.with(at, { ...action, attribute: event.target.value }) })}
          />
          <div style={{ flex: 1, minWidth: 0 }}>
            <ValueInput
              {...value}
              label={`Value ${at + 1}`}
              hint="Value"
              value={action.value}
              onChange={(text) => onChange({ actions: actions.with(at, { ...action, value: text }) })}
            />
          </div>
          <IconButton
            label={`Remove attribute ${at + 1}`}
            icon={X}
            disabled={readOnly || actions.length < 2}
            onClick={() => onChange({ actions: actions.toSpliced(at, 1) })}
          />
        </Group>
      ))}
      {!readOnly && <More label="Add attribute" onClick={() => onChange({ actions: [...actions, newAction()] })} />}
    </Stack>
  );
}

type Change = (edit: (rules: Rule[]) => Rule[]) => void;

interface CardProps {
  rule: Rule;
  at: number;
  isLast: boolean;
  readOnly: boolean;
  change: Change;
}

const RuleCard = row(function RuleCard({ rule, at, isLast, readOnly, change }: CardProps) {
  const onChange = (edit: Partial<Rule>) => change((rules) => rules.with(at, { ...rule, ...edit }));
  const copy = () =>
    change((rules) => rules.toSpliced(at + 1, 0, { ...rule, id: randomId('rule-'), name: `Copy of ${rule.name}` }));
  const moveTo = (to: number) => change((rules) => rules.toSpliced(at, 1).toSpliced(to, 0, rule));
  return (
    <Paper withBorder p="sm" component="section" aria-label={rule.name}>
      <Group gap={4} mb="xs" wrap="nowrap">
        <TextInput
          w="32%"
          aria-label="Rule name"
          variant="filled"
          styles={{ input: { fontWeight: 600 } }}
          readOnly={readOnly}
          value={rule.name}
          onChange={(event) => onChange({ name: event.target.value })}
        />
        <TextInput
          flex={1}
          px="xs"
          aria-label="Rule comments"
          placeholder="Comments"
          variant="unstyled"
          readOnly={readOnly}
          value={rule.comments}
          onChange={(event) => onChange({ comments: event.target.value })}
        />
        <IconButton label="Move up" icon={ArrowUp} disabled={readOnly || at === 0} onClick={() => moveTo(at - 1)} />
        <IconButton label="Move down" icon={ArrowDown} disabled={readOnly || isLast} onClick={() => moveTo(at + 1)} />
        <IconButton label="Copy rule" icon={Copy} disabled={readOnly} onClick={copy} />
        <IconButton
          label="Remove rule"
          icon={Trash2}
          disabled={readOnly}
          onClick={() => change((rules) => rules.toSpliced(at, 1))}
        />
      </Group>
      <RuleFields {...{ rule, readOnly, onChange }} />
    </Paper>
  );
});

export function Rules({ form }: { form: Form<ProcessorValues> }) {
  const { readOnly, values } = form;

  const criteria = useMemo(() => parseCriteria(values.annotationData), [values.annotationData]);
  const limit = useRowLimit(criteria?.rules.length ?? 0, 4);
  if (!criteria)
    return (
      <LinesField
        form={form}
        name="annotationData"
        label="Rules as XML"
        description="This is not well-formed, so it is shown as it is saved."
      />
    );

  const { policy, rules } = criteria;
  const change: Change = (edit) =>
    form.set(({ annotationData }) => {
      const latest = parseCriteria(annotationData) ?? criteria;
      const next = edit(latest.rules);
      return { annotationData: next.length > 0 ? formatCriteria({ ...latest, rules: next }) : '' };
    });
  const blank = () => ({
    id: randomId('rule-'),
    name: `Rule ${rules.length + 1}`,
    comments: '',
    conditions: [newCondition()],
    actions: [newAction()],
  });
  const add = !readOnly && (
    <Button variant="default" leftSection={<Plus size={14} />} onClick={() => change((all) => [...all, blank()])}>
      Add rule
    </Button>
  );
  if (rules.length === 0) {
    return (
      <EmptyState icon={ListChecks} title="No rules" action={add}>
        A rule sets attributes only on the FlowFiles that meet its conditions. It wins over a property of the same name.
      </EmptyState>
    );
  }
  return (
    <Stack>
      <Select
        label="When several rules match"
        data={policies}
        value={policy}
        readOnly={readOnly}
        allowDeselect={false}
        onChange={(next) => form.set({ annotationData: formatCriteria({ policy: next ?? policy, rules }) })}
      />
      {rules.slice(0, limit).map((rule, at) => (
        <RuleCard key={at} {...{ rule, at, readOnly, change }} isLast={at === rules.length - 1} />
      ))}
      <div>{add}</div>
    </Stack>
  );
}
