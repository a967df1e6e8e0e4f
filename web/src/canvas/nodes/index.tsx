import { type Node, type NodeProps, Position } from '@xyflow/react';
import { type ComponentType, memo } from 'react';
import { type FlowComponent, type Kind, kinds } from '../../api';
import { type Box, partsOf, type Scene, type Wire } from '../layout/scene';
import { stateOf } from '../state';
import { FunnelBox, GroupBox, LabelBox, PortBox, ProcessorBox, RemoteBox } from './boxes';
import { Card } from './Card';
import { useFirstFocus } from './useFirstFocus';

/** A connection's card is a node too, so that it is selected, focused and dragged as the rest are. */
export type CanvasNode = Node<{ component: FlowComponent }>;

function nodeType<K extends Kind>(View: ComponentType<{ component: FlowComponent<K>; selected: boolean }>) {
  return memo(
    function Drawn({ id, data, selected }: NodeProps<Node<{ component: FlowComponent<K> }>>) {
      useFirstFocus(id, selected);
      return <View component={data.component} selected={selected} />;
    },
    (a, b) => a.data.component === b.data.component && a.selected === b.selected,
  );
}

export const nodeTypes = {
  processorNode: nodeType<'processor'>(ProcessorBox),
  groupNode: nodeType<'group'>(GroupBox),
  remoteNode: nodeType<'remote'>(RemoteBox),
  inputNode: nodeType<'input'>(PortBox),
  outputNode: nodeType<'output'>(PortBox),
  funnelNode: nodeType<'funnel'>(FunnelBox),
  labelNode: nodeType<'label'>(LabelBox),
  connectionNode: nodeType<'connection'>(Card),
};

function describe(part: Box | Wire) {
  const { component } = part;
  if ('line' in part) return `Connection from ${part.from.component.name} to ${part.to.component.name}`;
  const name = component.kind === 'label' ? component.entity.component?.label : component.name;
  return [kinds[component.kind].noun, name !== kinds[component.kind].noun && name, stateOf(component)].filter(Boolean).join(', ');
}

function toNode(part: Box | Wire, selected: boolean, editable: boolean): CanvasNode {
  const {
    component,
    rect: { x, y, width, height },
  } = part;
  const isLabel = component.kind === 'label';
  return {
    id: component.id,
    // React Flow styles the plain names "input", "output" and "group".
    type: `${component.kind}Node`,
    data: { component },
    position: { x, y },
    // With the size and the handle given, React Flow need not draw a node to know where it is.
    width,
    height,
    measured: { width, height },
    handles: [{ type: 'source', position: Position.Bottom, x: width / 2, y: height }],
    selected,
    // A drag across a label that lies behind a whole flow is meant to pan.
    draggable: editable && (!isLabel || selected),
    // Wires lie at 1000. Small labels lie above large ones.
    zIndex: isLabel ? Math.max(0, 999 - Math.round(Math.sqrt(width * height) / 8)) : 1001 + Number(selected),
    ariaLabel: describe(part),
    domAttributes: { 'data-component': component.id } as CanvasNode['domAttributes'],
  };
}

/** Gives a scene's nodes, and keeps those of the last call that have not changed, which React Flow then skips. */
export function nodeMaker(editable: boolean) {
  let last = new Map<string, CanvasNode>();
  return (scene: Scene, selected: Set<string>): CanvasNode[] => {
    const nodes = partsOf(scene).map((part) => {
      const { component, rect } = part;
      const [node, isSelected] = [last.get(component.id), selected.has(component.id)];
      const isPlaced =
        node?.position.x === rect.x && node.position.y === rect.y && node.width === rect.width && node.height === rect.height;
      return isPlaced && node.data.component === component && node.selected === isSelected
        ? node
        : toNode(part, isSelected, editable);
    });
    last = new Map(nodes.map((node) => [node.id, node]));
    return nodes;
  };
}
