import dagre from '@dagrejs/dagre';
import type { Trace } from '../api';

export const nodeSize = { width: 216, height: 58 };

/** Gives each event's top left corner, with time running downwards. */
export function layOutLineage({ events, links }: Pick<Trace, 'links'> & { events: { id: string }[] }) {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ nodesep: 20, ranksep: 28, ranker: 'tight-tree' });
  for (const { id } of events) graph.setNode(id, { ...nodeSize });
  for (const { from, to } of links) graph.setEdge(from, to, {});
  dagre.layout(graph);
  return new Map(
    events.map(({ id }) => [id, { x: graph.node(id).x - nodeSize.width / 2, y: graph.node(id).y - nodeSize.height / 2 }]),
  );
}
