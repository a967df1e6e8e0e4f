import { type ComponentType, createElement } from 'react';
import { type FlowComponent, type Kind, only } from '../api';
import type { ActionProps } from '../shell/feature';

type Group = FlowComponent<'group'>;
type Find<Target> = (selection: FlowComponent[], group: Group) => Target | undefined;

/** Finds the one selected component of some kinds. With none selected, a group is the open one. */
export const one =
  <K extends Kind>(...kinds: K[]): Find<FlowComponent<K>> =>
  (selection, group) =>
    only(selection.length === 0 ? [group] : selection, ...kinds);

export interface TargetProps<K extends Kind> {
  target: FlowComponent<K>;
  onClose(): void;
}

/** The working part of an action that opens a dialog about one component. */
export const opening = <Target>(find: Find<Target>, Dialog: ComponentType<{ target: Target; onClose(): void }>) => ({
  applies: (selection: FlowComponent[], group: Group) => find(selection, group) !== undefined,
  Dialog({ selection, group, onClose }: ActionProps) {
    const target = find(selection, group);
    return target === undefined ? null : createElement(Dialog, { target, onClose });
  },
});

/** The working part of an action that does something to one component. */
export const running = <Target>(find: Find<Target>, run: (target: Target) => unknown) => ({
  applies: (selection: FlowComponent[], group: Group) => find(selection, group) !== undefined,
  run({ selection, group }: Omit<ActionProps, 'onClose'>) {
    const target = find(selection, group);
    return target === undefined ? undefined : run(target);
  },
});
