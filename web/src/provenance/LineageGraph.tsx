import { Text } from '@mantine/core';
import { Background, Controls, Handle, type Node, type NodeProps, Position, ReactFlow } from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { useMemo } from 'react';
import type { TimedEvent, Trace } from '../api';
import { formatTime } from '../data/times';
import { formatBytes } from '../ui';
import { EventBadge } from './EventBadge';
import { layOutLineage, nodeSize } from './lineageLayout';

type EventNode = Node<{ event: TimedEvent; own: boolean; current: boolean }>;

function EventCard({ data: { event, own, current } }: NodeProps<EventNode>) {
  return (
    <>
      <Handle type="target" position={Position.Top} isConnectable={false} />
      <button
        type="button"
        className="event-card"
        data-own={own}
        aria-current={current || undefined}
        aria-label={`${event.eventType} by ${event.componentName}`}
        title={`FlowFile ${event.flowFileUuid}`}
      >
        <Text span size="sm" fw={600} truncate>
          {event.componentName}
        </Text>
        <Text span fz={11} c="dimmed" ta="right">
          {formatTime(event.millis).slice(-8)}
        </Text>
        <EventBadge type={event.eventType} />
        <Text span fz={11} c="dimmed" ta="right">
          {formatBytes(event.fileSizeBytes)}
        </Text>
      </button>
      <Handle type="source" position={Position.Bottom} isConnectable={false} />
    </>
  );
}

// Given these, a node that is out of view need not be drawn to be measured.
const handles: EventNode['handles'] = [
  { type: 'target', position: Position.Top, x: nodeSize.width / 2, y: 0 },
  { type: 'source', position: Position.Bottom, x: nodeSize.width / 2, y: nodeSize.height },
];
const nodeTypes = { event: EventCard };
/** A larger lineage opens on the chosen event, and not on a view too small to read. */
const mostFitted = 24;
/** Up to this many, Tab also reaches the events that are out of view. */
const mostDrawn = 200;

interface Props {
  trace: Trace;
  /** The FlowFile that is traced, whose own events stand out from its relatives'. */
  uuid: string;
  current: string;
  onSelect(eventId: string): void;
}

export function LineageGraph({ trace, uuid, current, onSelect }: Props) {
  const positions = useMemo(
    () =>
      layOutLineage(
        trace.events.map(({ id }) => id),
        trace.links,
      ),
    [trace],
  );
  const edges = useMemo(
    () =>
      trace.links.map(({ from, to }) => ({
        id: `${from} ${to}`,
        source: from,
        target: to,
        type: 'smoothstep',
        pathOptions: { offset: 8 },
      })),
    [trace],
  );
  const nodes = useMemo(
    () =>
      trace.events.map((event): EventNode => ({
        id: event.id,
        type: 'event',
        ...nodeSize,
        measured: nodeSize,
        handles,
        position: positions.get(event.id) ?? { x: 0, y: 0 },
        data: { event, own: event.flowFileUuid === uuid, current: event.id === current },
      })),
    [trace, positions, uuid, current],
  );
  return (
    <ReactFlow
      className="lineage"
      aria-label="Lineage"
      nodes={nodes}
      edges={edges}
      nodeTypes={nodeTypes}
      onNodeClick={(_, node) => onSelect(node.id)}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      onlyRenderVisibleElements={nodes.length > mostDrawn}
      minZoom={0.1}
      fitView
      fitViewOptions={{ maxZoom: 1, nodes: nodes.length > mostFitted ? [{ id: current }] : undefined }}
      proOptions={{ hideAttribution: true }}
    >
      <Background />
      <Controls showInteractive={false} />
    </ReactFlow>
  );
}
