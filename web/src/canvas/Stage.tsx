import { Button } from '@mantine/core';
import { PanelLeftOpen, Workflow } from 'lucide-react';
import { type DragEvent, type MouseEvent, useCallback, useState } from 'react';
import { EmptyState } from '../ui';
import { useStore } from '../ui/store';
import { dragged } from './additions';
import { Board } from './Board';
import { CommandButton } from './CommandControls';
import { takeFile } from './commands/features';
import { fit, zoomIn, zoomOut } from './commands/viewing';
import { ContextMenu } from './ContextMenu';
import { useEditor } from './Editor';
import type { Point } from './layout/geometry';
import { openPalette, paletteIsOpen } from './panels';
import { SelectionBar } from './SelectionBar';

const pointOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

/** The board and what floats above it. It takes drops and right clicks. */
export function Stage() {
  const editor = useEditor();
  const { camera, me } = editor;
  useStore(editor.unsaved);
  const hasPalette = useStore(paletteIsOpen);
  const [menu, setMenu] = useState<Point>();
  const [isMeasured, setMeasured] = useState(false);
  const attach = useCallback(
    (element: HTMLElement | null) => {
      camera.element = element;
      setMeasured(true);
    },
    [camera],
  );

  function openMenu(event: MouseEvent) {
    const target = event.target as Element;
    if (!target.closest('.react-flow__renderer')) return;
    event.preventDefault();
    const part = target.closest('[data-component], [data-wire]');
    const id = part?.getAttribute('data-component') ?? part?.getAttribute('data-wire');
    if (!id || !editor.selected.get().has(id)) editor.select(id ? [id] : []);
    setMenu(pointOf(event));
  }

  function drop(event: DragEvent) {
    event.preventDefault();
    const [{ add }, at] = [dragged, camera.toCanvas(pointOf(event))];
    if (add) void editor.enqueue(() => add(editor, at));
    for (const file of event.dataTransfer.files) void editor.enqueue(() => takeFile(editor, file, at));
  }

  return (
    <div
      className="stage"
      data-testid="canvas"
      ref={attach}
      onContextMenu={openMenu}
      onDrop={drop}
      onDragOver={(event) => event.preventDefault()}
      onPointerMove={(event) => (camera.pointer = pointOf(event))}
      onPointerLeave={() => (camera.pointer = undefined)}
    >
      <SelectionBar />
      {isMeasured && <Board scene={editor.scene} />}
      {!editor.loaded.components.length && (
        <div className="vacant">
          <EmptyState icon={Workflow} title="This group is empty">
            {me.can('editor')
              ? 'Drag in a processor from the palette, or drop a NiFi template, a flow definition or a plugin here.'
              : 'What an editor adds will show here.'}
          </EmptyState>
        </div>
      )}
      {me.can('editor') && !hasPalette && (
        <Button
          className="palette-opener"
          variant="default"
          size="xs"
          leftSection={<PanelLeftOpen size={15} />}
          onClick={openPalette}
        >
          Palette
        </Button>
      )}
      <div className="zoom panel">
        {[zoomIn, zoomOut, fit].map((command) => (
          <CommandButton key={command.label} command={command} />
        ))}
      </div>
      {menu && <ContextMenu key={`${menu.x} ${menu.y}`} point={menu} onClose={() => setMenu(undefined)} />}
    </div>
  );
}
