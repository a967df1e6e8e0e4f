import type { OnConnectEnd, OnNodeDrag } from '@xyflow/react';
import { useMemo } from 'react';
import { connect } from './connect';
import type { Editor } from './Editor';
import { moveInto } from './edits';
import { contains, minus, type Point } from './layout/geometry';
import { type Box, moved, type Scene } from './layout/scene';
import type { CanvasNode } from './nodes';

function boxAt(editor: Editor, event: MouseEvent | TouchEvent, takes: (box: Box) => boolean) {
  const { clientX: x, clientY: y } = 'changedTouches' in event ? (event.changedTouches[0] as Touch) : event;
  const point = editor.camera.toCanvas({ x, y });
  return [...editor.scene.boxes.values()].findLast((box) => takes(box) && contains(box.rect, point))?.component;
}

function markTarget(editor: Editor, id?: string) {
  const { element } = editor.camera;
  element?.querySelector('[data-target]')?.removeAttribute('data-target');
  if (id) element?.querySelector(`[data-component="${id}"]`)?.setAttribute('data-target', '');
}

/** What dragging does: it moves components, drops them into a group, or connects them. */
export function useDragging(editor: Editor) {
  return useMemo(() => {
    let drag: { scene: Scene; ids: Set<string>; origin: Point; movesBoxes: boolean };
    const placesAt = (node: CanvasNode) => moved(drag.scene, drag.ids, minus(node.position, drag.origin));
    const groupUnder = (event: MouseEvent | TouchEvent) =>
      boxAt(editor, event, ({ component }) => drag.movesBoxes && component.kind === 'group' && !drag.ids.has(component.id));

    const onNodeDragStart: OnNodeDrag<CanvasNode> = (_, node, nodes) => {
      const [{ scene }, ids] = [editor, new Set(nodes.map(({ id }) => id))];
      drag = { scene, ids, origin: node.position, movesBoxes: nodes.some(({ id }) => scene.boxes.has(id)) };
    };
    const onNodeDrag: OnNodeDrag<CanvasNode> = (event, node) => {
      editor.preview(placesAt(node));
      markTarget(editor, groupUnder(event)?.id);
    };
    const onNodeDragStop: OnNodeDrag<CanvasNode> = (event, node) => {
      const [group, { ids }] = [groupUnder(event), drag];
      markTarget(editor);
      const hasMoved = node.position.x !== drag.origin.x || node.position.y !== drag.origin.y;
      if (group && hasMoved) void editor.place(placesAt(node), () => moveInto(group.id, editor.groupId, editor.scene, ids));
      else void editor.place(placesAt(node), hasMoved ? undefined : () => {});
    };
    const onConnectEnd: OnConnectEnd = (event, { fromNode }) => {
      const from = editor.scene.boxes.get(fromNode?.id ?? '')?.component;
      const to = boxAt(editor, event, ({ component }) => component.kind !== 'label');
      if (from && to) void editor.enqueue(() => connect(editor, from, to));
    };
    return { onNodeDragStart, onNodeDrag, onNodeDragStop, onConnectEnd };
  }, [editor]);
}
