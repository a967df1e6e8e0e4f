import { type ApiPath, path } from './client';
import type * as dto from './types';

interface Entities {
  processor: dto.ProcessorEntity;
  group: dto.ProcessGroupEntity;
  remote: dto.RemoteProcessGroupEntity;
  input: dto.PortEntity;
  output: dto.PortEntity;
  funnel: dto.FunnelEntity;
  label: dto.LabelEntity;
  connection: dto.ConnectionEntity;
}

export type Kind = keyof Entities;

/** Something on the canvas. Test `kind` to narrow `entity`. */
export type FlowComponent<K extends Kind = Kind> = {
  [Each in K]: { kind: Each; id: string; name: string; entity: Entities[Each] };
}[K];

/** What the API calls each kind: in a path, and in a flow or a snippet. */
export const kinds = {
  processor: { noun: 'Processor', path: 'processors', field: 'processors' },
  group: { noun: 'Group', path: 'process-groups', field: 'processGroups' },
  remote: { noun: 'Remote group', path: 'remote-process-groups', field: 'remoteProcessGroups' },
  input: { noun: 'Input port', path: 'input-ports', field: 'inputPorts' },
  output: { noun: 'Output port', path: 'output-ports', field: 'outputPorts' },
  funnel: { noun: 'Funnel', path: 'funnels', field: 'funnels' },
  label: { noun: 'Label', path: 'labels', field: 'labels' },
  connection: { noun: 'Connection', path: 'connections', field: 'connections' },
} as const satisfies Record<Kind, { noun: string; path: string; field: keyof dto.FlowDTO }>;

export function toComponent<K extends Kind>(kind: K, entity: Entities[K]): FlowComponent<K> {
  const { name, selectedRelationships } = (entity.component ?? {}) as { name?: string; selectedRelationships?: string[] };
  return { kind, id: entity.id ?? '', name: name || selectedRelationships?.join(', ') || kinds[kind].noun, entity };
}

export const componentsOf = (flow: dto.FlowDTO) =>
  (Object.keys(kinds) as Kind[]).flatMap((kind) =>
    flow[kinds[kind].field].map((entity) => toComponent(kind, entity) as FlowComponent),
  );

export const pathOf = ({ kind, id }: { kind: Kind; id: string }): ApiPath => path`/nifi-api/${kinds[kind].path}/${id}`;

/** Gives the selection's one component, if it has only one and that is of one of the kinds. */
export function only<K extends Kind>(selection: readonly FlowComponent[], ...wanted: K[]): FlowComponent<K> | undefined {
  const [first] = selection;
  return first && selection.length === 1 && (wanted as Kind[]).includes(first.kind) ? (first as FlowComponent<K>) : undefined;
}

/** The part of a class's name that people use. */
export const shortType = (type = '') => type.slice(type.lastIndexOf('.') + 1);
