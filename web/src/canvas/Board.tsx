import {
  Background,
  ConnectionLineType,
  MiniMap,
  type OnNodesChange,
  ReactFlow,
  useViewportStore,
  type Viewport,
} from '@xyflow/react';
import { useCallback, useMemo, useState } from 'react';
import { useStore } from '../ui/store';
import { viewportFor, zoomLimits } from './camera';
import { openComponent } from './commands';
import { useEditor } from './Editor';
import { type Scene, sceneBounds } from './layout/scene';
import { gridStep } from './layout/sizes';
import { type CanvasNode, nodeMaker, nodeTypes } from './nodes';
import { distanceAt, IsFar } from './nodes/detail';
import { stateOf } from './state';
import { useDragging } from './useDragging';
import { Wires } from './Wires';

/** Where the user left each group. */
const viewports = new Map<string, Viewport>();

/** Above so many nodes, those out of sight are not drawn. Tab then reaches only the rest. */
const manyNodes = 200;

const fixed = {
  ...zoomLimits,
  nodeTypes,
  snapToGrid: true,
  snapGrid: [gridStep, gridStep] as [number, number],
  multiSelectionKeyCode: ['Shift', 'Control', 'Meta'],
  deleteKeyCode: null,
  panActivationKeyCode: null,
  zoomOnDoubleClick: false,
  connectOnClick: false,
  connectionLineType: ConnectionLineType.Straight,
  connectionDragThreshold: 8,
  nodeDragThreshold: 3,
  elevateNodesOnSelect: false,
  proOptions: { hideAttribution: true },
};

const minimapClass = ({ data: { component } }: CanvasNode) => `mini-${stateOf(component) ?? component.kind}`;

/** The part of the canvas that pans and zooms. */
export function Board({ scene }: { scene: Scene }) {
  const editor = useEditor();
  const { groupId } = editor;
  const selected = useStore(editor.selected);
  const [makeNodes] = useState(() => nodeMaker(editor.me.can('editor')));
  const nodes = useMemo(() => makeNodes(scene, selected), [makeNodes, scene, selected]);
  const [start] = useState(() => viewports.get(groupId) ?? viewportFor(sceneBounds(scene), editor.camera.frame));
  // The store has no size until the pane has taken its first viewport.
  const distance = useViewportStore(({ width, transform }) => distanceAt(width ? transform[2] : start.zoom));
  const isFar = distance !== 'near';

  const onNodesChange: OnNodesChange<CanvasNode> = useCallback(
    (changes) => {
      const [ids, selections] = [new Set(editor.selection.map(({ id }) => id)), changes.getByType('select')];
      for (const change of selections) ids[change.selected ? 'add' : 'delete'](change.id);
      if (selections.length) editor.selected.set(ids);
    },
    [editor],
  );
  const onNodeDoubleClick = useCallback((_: unknown, { id }: CanvasNode) => openComponent(editor, id), [editor]);
  const onMoveEnd = useCallback((_: unknown, viewport: Viewport) => viewports.set(groupId, viewport), [groupId]);

  return (
    <IsFar value={isFar}>
      <ReactFlow
        {...fixed}
        {...useDragging(editor)}
        {...{ nodes, onNodesChange, onNodeDoubleClick, onMoveEnd }}
        defaultViewport={start}
        onlyRenderVisibleElements={nodes.length > manyNodes && !isFar}
        data-far={isFar ? distance : undefined}
        aria-label="Flow"
      >
        {!isFar && <Background gap={24} size={1.5} />}
        <Wires scene={scene} selected={selected} />
        {nodes.length > 0 && (
          <MiniMap pannable zoomable ariaLabel="Minimap" nodeClassName={minimapClass} width={160} height={100} />
        )}
      </ReactFlow>
    </IsFar>
  );
}
