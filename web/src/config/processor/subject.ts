import { api, path, type ProcessorEntity } from '../../api';
import { notify, notifyError } from '../../ui';
import type { Subject } from '../form/EditDialog';
import type { SettingsValues } from '../properties/settings';
import { combineCriteria } from './criteria';

export type ProcessorValues = ReturnType<typeof read>;

function read({ component }: ProcessorEntity) {
  const config = component?.config;
  const relationships = component?.relationships ?? [];
  const shared: SettingsValues = {
    name: component?.name ?? '',
    comments: config?.comments ?? '',
    bulletinLevel: config?.bulletinLevel ?? '',
    properties: config?.properties ?? {},
    sensitiveDynamicPropertyNames: config?.sensitiveDynamicPropertyNames ?? [],
  };
  return {
    ...shared,
    style: component?.style ?? {},
    version: component?.bundle?.version ?? '',
    annotationData: config?.annotationData ?? '',
    schedulingStrategy: config?.schedulingStrategy ?? '',
    schedulingPeriod: config?.schedulingPeriod ?? '',
    executionNode: config?.executionNode ?? '',
    concurrentlySchedulableTaskCount: config?.concurrentlySchedulableTaskCount ?? 1,
    penaltyDuration: config?.penaltyDuration ?? '',
    yieldDuration: config?.yieldDuration ?? '',
    autoTerminatedRelationships: relationships.filter((r) => r.autoTerminate).map((r) => r.name),
    retriedRelationships: relationships.filter((r) => r.retry).map((r) => r.name),
    retryCount: config?.retryCount ?? 0,
    backoffMechanism: config?.backoffMechanism ?? '',
    maxBackoffPeriod: config?.maxBackoffPeriod ?? '',
  };
}

export const needsRestart = (entity: ProcessorEntity, edits: Partial<ProcessorValues>) =>
  entity.component?.state === 'RUNNING' &&
  Object.keys(edits).some((key) => !['name', 'comments', 'style', 'version'].includes(key));

export const setState = ({ id = '', revision }: ProcessorEntity, state: 'RUNNING' | 'STOPPED') =>
  api.put<ProcessorEntity>(path`/nifi-api/processors/${id}/run-status`, { revision, state });

export function processorSubject(id: string): Subject<ProcessorEntity, ProcessorValues> {
  const at = path`/nifi-api/processors/${id}`;
  async function save(entity: ProcessorEntity, edits: Partial<ProcessorValues>) {
    const { name, style, version, ...config } = edits;
    const component = {
      name,
      config,
      style: style && { ...entity.component?.style, ...style },
      bundle: version && { ...entity.component?.bundle, version },
    };
    const put = ({ revision }: ProcessorEntity) => api.put<ProcessorEntity>(at, { revision, component });
    if (!needsRestart(entity, edits)) return put(entity);
    let latest = await setState(entity, 'STOPPED');
    try {
      latest = await put(latest);
    } finally {
      if (latest.component?.validationStatus === 'VALID') await setState(latest, 'RUNNING').catch(notifyError);
      else notify(`${latest.component?.name} is not valid, so it stays stopped.`);
    }
  }
  return { at, read, save, compounds: { annotationData: { name: 'rules', combine: combineCriteria } } };
}
