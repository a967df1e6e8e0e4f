import { Checkbox, Group, Text } from '@mantine/core';
import { useState } from 'react';
import type { AttributeDTO } from '../api';
import { Facts, Value } from '../data/parts';
import { plural } from '../ui';

const isChanged = ({ value, previousValue }: AttributeDTO) => value !== previousValue;

function Change(attribute: AttributeDTO) {
  const { value, previousValue } = attribute;
  if (!isChanged(attribute)) return <Value text={value ?? ''} />;
  return (
    <div className="attribute-change">
      {previousValue !== undefined && (
        <del>
          <Value text={previousValue} />
        </del>
      )}
      {value !== undefined && (
        <ins>
          <Value text={value} />
        </ins>
      )}
    </div>
  );
}

/** Those that the step changed come first. */
export function AttributeChanges({ attributes }: { attributes: AttributeDTO[] }) {
  const [onlyChanged, setOnlyChanged] = useState(false);
  if (attributes.every(({ previousValue }) => previousValue === undefined))
    return (
      <>
        <Text size="sm" c="dimmed">
          The FlowFile began here, with these attributes.
        </Text>
        <div className="pane" tabIndex={0}>
          <Facts label="Attributes" facts={attributes.map(({ name, value }) => [name, value])} />
        </div>
      </>
    );
  const changed = attributes.filter(isChanged);
  const shown = onlyChanged ? changed : [...changed, ...attributes.filter((attribute) => !isChanged(attribute))];
  return (
    <>
      <Group justify="space-between">
        <Text size="sm" c="dimmed">
          {changed.length === 0 ? 'This step changed no attribute.' : `This step changed ${plural(changed.length, 'attribute')}.`}
        </Text>
        <Checkbox
          size="xs"
          label="Only changes"
          checked={onlyChanged}
          onChange={(event) => setOnlyChanged(event.target.checked)}
        />
      </Group>
      {shown.length > 0 && (
        <div className="pane" tabIndex={0}>
          <Facts label="Attributes" facts={shown.map((attribute) => [attribute.name, <Change {...attribute} />])} />
        </div>
      )}
    </>
  );
}
