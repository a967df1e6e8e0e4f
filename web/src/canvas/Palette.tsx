import { ActionIcon, Text, TextInput, Tooltip } from '@mantine/core';
import { PanelLeftClose, Search } from 'lucide-react';
import { type DragEvent, type KeyboardEvent, memo, useState } from 'react';
import { type ProcessorTypesEntity, shortType, useGet } from '../api';
import { type Add, additions, addProcessor, dragged } from './additions';
import { useEditor } from './Editor';
import { findTypes } from './findTypes';
import { paletteIsOpen, processorSearchId } from './panels';

function useAdding() {
  const editor = useEditor();
  return (add: Add) => ({
    draggable: true,
    onClick: () => void editor.enqueue(() => add(editor)),
    onDragStart(event: DragEvent) {
      // Firefox starts no drag that has no data.
      event.dataTransfer.setData('application/x-runnel', '');
      dragged.add = add;
    },
    onDragEnd: () => (dragged.add = undefined),
  });
}

function Processors() {
  const editor = useEditor();
  const adding = useAdding();
  const [search, setSearch] = useState('');
  const [active, setActive] = useState(0);
  const { data, error, refetch } = useGet<ProcessorTypesEntity>('/nifi-api/flow/processor-types');
  const types = findTypes(data?.processorTypes ?? [], search);

  /** Quick fingers can be ahead of the list of types. */
  async function addActive() {
    const type = findTypes((data ?? (await refetch()).data)?.processorTypes ?? [], search)[active];
    if (type) await addProcessor(type)(editor);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      const next = Math.min(Math.max(active + step, 0), types.length - 1);
      event.preventDefault();
      setActive(next);
      document.getElementById(`processor-type-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Escape' || (event.key === 'Enter' && (types[active] || !data))) {
      if (event.key === 'Enter') void editor.enqueue(addActive);
      event.currentTarget.blur();
    }
  }

  return (
    <>
      <TextInput
        id={processorSearchId}
        role="combobox"
        aria-label="Search processors"
        aria-expanded
        aria-controls="processor-types"
        aria-activedescendant={`processor-type-${active}`}
        placeholder="Search processors"
        autoComplete="off"
        size="xs"
        mx={10}
        mb={6}
        leftSection={<Search size={14} />}
        value={search}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setSearch(event.target.value);
          setActive(0);
        }}
      />
      <div className="types" id="processor-types" role="listbox" aria-label="Processors" tabIndex={-1}>
        {types.map((type, i) => (
          <div
            key={`${type.type} ${type.bundle?.version}`}
            id={`processor-type-${i}`}
            role="option"
            aria-label={shortType(type.type)}
            aria-selected={i === active}
            title={type.description}
            {...adding(addProcessor(type))}
          >
            <b>
              {shortType(type.type)}
              {types.some((other) => other !== type && other.type === type.type) && ` ${type.bundle?.version}`}
            </b>
            <span>{type.description}</span>
          </div>
        ))}
        {(data || error) && !types.length && (
          <Text size="xs" c="dimmed" p="sm">
            {error?.message ?? 'No processor matches. To add one of your own, drop its .wasm file on the canvas.'}
          </Text>
        )}
      </div>
    </>
  );
}

export const Palette = memo(function Palette() {
  const { me } = useEditor();
  const adding = useAdding();
  return (
    <aside className="palette" aria-label="Add to the canvas">
      <div className="heading">
        Drag, or click to add
        <Tooltip label="Hide the palette">
          <ActionIcon
            variant="subtle"
            color="gray"
            size="sm"
            aria-label="Hide the palette"
            onClick={() => paletteIsOpen.set(false)}
          >
            <PanelLeftClose size={15} />
          </ActionIcon>
        </Tooltip>
      </div>
      <div className="tiles" role="toolbar" aria-label="Palette">
        {additions.map(
          ({ label, icon: Icon, role, add }) =>
            me.can(role) && (
              <button key={label} className="mantine-focus-auto" {...adding(add)}>
                <Icon size={17} strokeWidth={1.75} />
                {label}
              </button>
            ),
        )}
      </div>
      <Processors />
    </aside>
  );
});
