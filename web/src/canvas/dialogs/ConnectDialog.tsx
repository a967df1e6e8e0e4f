import { Alert, Checkbox, Select, Stack } from '@mantine/core';
import { useState } from 'react';
import { api, type FlowComponent, path, pathOf, type PortEntity, useGet } from '../../api';
import { FormDialog } from '../../ui';
import type { Editor } from '../Editor';
import { create } from '../edits';
import type { Connection } from '../layout/scene';
import { canReceive } from '../state';

/** What a connection joins at a box: the component itself, or the port of a group that the user picks. */
function useEnd(box: FlowComponent | undefined, side: 'input' | 'output') {
  const [chosen, setChosen] = useState<string | null>(null);
  const listed = useGet<Record<string, PortEntity[]>>(
    box?.kind === 'group' ? path`/nifi-api/process-groups/${box.id}/${side}-ports` : undefined,
  );
  if (box?.kind !== 'group' && box?.kind !== 'remote') return { id: box?.id, field: null };

  const ports =
    box.kind === 'remote'
      ? box.entity.component?.contents?.[`${side}Ports`]
      : listed.data?.[`${side}Ports`]?.map((port) => port.component);
  const data = ports?.map((port) => ({ value: port?.id ?? '', label: port?.name ?? '' })) ?? [];
  const id = (data.find(({ value }) => value === chosen) ?? data[0])?.value;
  const field =
    ports?.length === 0 ? (
      <Alert color="yellow">
        {box.name} has no {side} port. Enter it and add one first.
      </Alert>
    ) : (
      <Select
        label={side === 'input' ? 'To its input port' : 'From its output port'}
        data={data}
        value={id ?? null}
        onChange={setChosen}
        allowDeselect={false}
        error={listed.error?.message}
      />
    );
  return { id, field };
}

interface Props {
  editor: Editor;
  from: FlowComponent;
  /** If there is none, the user picks it. */
  to?: FlowComponent;
  /** A connection to lead elsewhere, in place of making one. */
  existing?: Connection;
  onClose: () => void;
}

export function ConnectDialog({ editor, from, to, existing, onClose }: Props) {
  const { components } = editor.loaded;
  const relationships = from.kind === 'processor' && !existing ? (from.entity.component?.relationships ?? []) : undefined;
  const connected = components.flatMap((one) =>
    one.kind === 'connection' && one.entity.sourceId === from.id ? (one.entity.component?.selectedRelationships ?? []) : [],
  );
  const [selected, setSelected] = useState(() => {
    const names = relationships?.map(({ name }) => name) ?? [];
    const unused = names.filter((name) => !connected.includes(name));
    if (names.length === 1) return names;
    return unused.length === 1 ? unused : unused.filter((name) => name === (from.id === to?.id ? 'failure' : 'success'));
  });
  const [target, setTarget] = useState(to);
  const [source, destination] = [useEnd(existing ? undefined : from, 'output'), useEnd(target, 'input')];

  const save = () =>
    editor.edit(() =>
      existing
        ? api.put(pathOf(existing), {
            revision: existing.entity.revision,
            component: { destination: { id: destination.id }, bends: [] },
          })
        : create(editor.groupId, 'connection', {
            source: { id: source.id },
            destination: { id: destination.id },
            selectedRelationships: selected,
          }),
    );
  return (
    <FormDialog
      title={existing ? 'Change destination' : `Connect ${from.name}${to ? ` to ${to.id === from.id ? 'itself' : to.name}` : ''}`}
      action={existing ? 'Change' : 'Connect'}
      disabled={!destination.id || (!existing && !source.id) || (relationships && selected.length === 0)}
      onSubmit={save}
      onClose={onClose}
    >
      {source.field}
      {!to && (
        <Select
          label="Destination"
          searchable
          data-autofocus
          selectFirstOptionOnChange
          limit={200}
          nothingFoundMessage="Nothing here by that name takes a connection"
          data={components.filter((one) => canReceive(one, from)).map(({ id, name }) => ({ value: id, label: name }))}
          value={target?.id ?? null}
          onChange={(id) => setTarget(components.find((one) => one.id === id))}
        />
      )}
      {destination.field}
      {relationships?.length === 0 && <Alert color="yellow">{from.name} has no relationships, so nothing can leave it.</Alert>}
      {!!relationships?.length && (
        <Checkbox.Group label="Relationships" value={selected} onChange={setSelected}>
          <Stack gap="xs" mt={6}>
            {relationships.map(({ name, description }, i) => (
              <Checkbox
                key={name}
                value={name}
                label={name}
                data-autofocus={(to && i === 0) || undefined}
                description={[
                  description,
                  connected.includes(name) && 'It is connected already, and each connection gets a copy.',
                ]
                  .filter(Boolean)
                  .join(' ')}
              />
            ))}
          </Stack>
        </Checkbox.Group>
      )}
    </FormDialog>
  );
}
