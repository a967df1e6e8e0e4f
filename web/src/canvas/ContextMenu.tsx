import { Menu } from '@mantine/core';
import { CommandItems } from './CommandControls';
import { useEditor } from './Editor';
import type { Point } from './layout/geometry';

/** The menu at a point of the screen. */
export function ContextMenu({ point, onClose }: { point: Point; onClose: () => void }) {
  const { camera } = useEditor();
  return (
    <Menu
      opened
      onClose={onClose}
      position="right-start"
      offset={2}
      transitionProps={{ duration: 0 }}
      clickOutsideEvents={['pointerdown', 'wheel']}
      middlewares={{ flip: true, shift: { padding: 8 } }}
    >
      <Menu.Target>
        <div style={{ position: 'fixed', left: point.x, top: point.y }} />
      </Menu.Target>
      <Menu.Dropdown className="command-menu" onContextMenu={(event) => event.preventDefault()}>
        <CommandItems at={camera.toCanvas(point)} />
      </Menu.Dropdown>
    </Menu>
  );
}
