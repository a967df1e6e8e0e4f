import type { FlowComponent } from '../api';

export type RunState = 'running' | 'stopped' | 'invalid' | 'disabled';

/** A processor's or a port's state. */
export function stateOf(component: FlowComponent): RunState | undefined {
  if (component.kind === 'processor' || component.kind === 'input' || component.kind === 'output') {
    return component.entity.status?.runStatus.toLowerCase() as RunState;
  }
}

/** Why a component cannot start. */
export const problemsOf = ({ entity }: FlowComponent) =>
  (entity.component as { validationErrors?: string[] } | undefined)?.validationErrors ?? [];

export const canSend = ({ kind }: FlowComponent) => ['processor', 'input', 'funnel', 'group', 'remote'].includes(kind);

export function canReceive(to: FlowComponent, from: FlowComponent) {
  if (to.kind === 'processor') return to.entity.inputRequirement !== 'INPUT_FORBIDDEN';
  return ['output', 'group', 'remote'].includes(to.kind) || (to.kind === 'funnel' && to.id !== from.id);
}
