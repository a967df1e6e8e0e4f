import { Ban, CircleCheck, OctagonX, Play, Square, StepForward } from 'lucide-react';
import { api, type FlowComponent, only, path } from '../../api';
import { confirm, notify, plural } from '../../ui';
import { activities, pollActivity } from '../activity';
import type { Editor } from '../Editor';
import { stateOf } from '../state';
import type { Command } from './command';

const targetsOf = (selection: FlowComponent[], editor: Editor) => (selection.length ? selection : [editor.loaded.group]);

/** Stop must also reach a single run that goes on, and an invalid component that is meant to run. */
const isUnsettled = ({ kind, id, entity }: FlowComponent) =>
  kind !== 'group' && (!!activities.get()[id]?.threads || (entity.component as { state?: string }).state === 'RUNNING');

/** A command that takes processors and ports from some states to another, within groups too. */
function scheduling(
  state: string,
  from: ('running' | 'stopped' | 'invalid' | 'disabled')[],
): Pick<Command, 'role' | 'applies' | 'run'> {
  const isAffected = (component: FlowComponent) =>
    from.some((one) => (component.kind === 'group' ? component.entity[`${one}Count`] > 0 : stateOf(component) === one));
  const takes = (component: FlowComponent) => isAffected(component) || (state === 'STOPPED' && isUnsettled(component));
  return {
    role: 'operator',
    applies: (selection, editor) => targetsOf(selection, editor).some(takes),
    run: (selection, editor) =>
      editor.edit(async () => {
        const targets = targetsOf(selection, editor).filter(takes);
        const named = targets.filter(({ kind }) => kind !== 'group').map(({ id, entity }) => [id, entity.revision]);
        if (named.length)
          await api.put(path`/nifi-api/flow/process-groups/${editor.groupId}`, { state, components: Object.fromEntries(named) });
        for (const { kind, id } of targets)
          if (kind === 'group') await api.put(path`/nifi-api/flow/process-groups/${id}`, { state });
      }),
  };
}

const stopping = scheduling('STOPPED', ['running']);
const starting = scheduling('RUNNING', ['stopped']);

export const running: Command[] = [
  {
    ...starting,
    label: 'Start',
    icon: Play,
    keys: ['R'],
    keyNeedsSelection: true,
    prominent: true,
    async run(selection, editor) {
      await starting.run(selection, editor);
      const countOf = (one: FlowComponent) =>
        one.kind === 'group' ? one.entity.invalidCount : Number(stateOf(one) === 'invalid');
      const invalid = targetsOf(selection, editor).reduce((sum, one) => sum + countOf(one), 0);
      if (invalid) notify(`${plural(invalid, 'invalid component')} did not start.`);
    },
  },
  { ...stopping, label: 'Stop', icon: Square, keys: ['S'], keyNeedsSelection: true, prominent: true },
  {
    label: 'Run once',
    icon: StepForward,
    role: 'operator',
    keys: ['O'],
    prominent: true,
    applies: (selection) =>
      selection.length === 1 && selection.every((one) => one.kind === 'processor' && stateOf(one) === 'stopped'),
    run: ([{ id, entity }]: [FlowComponent], editor) =>
      editor.edit(() =>
        api
          .put(path`/nifi-api/processors/${id}/run-status`, { revision: entity.revision, state: 'RUN_ONCE' })
          .then(() => pollActivity(editor.groupId)),
      ),
  },
  { ...scheduling('ENABLED', ['disabled']), label: 'Enable', icon: CircleCheck },
  { ...scheduling('DISABLED', ['stopped', 'invalid']), label: 'Disable', icon: Ban },
  {
    label: 'Terminate',
    icon: OctagonX,
    role: 'operator',
    prominent: true,
    applies(selection) {
      const processor = only(selection, 'processor');
      return !!processor && stateOf(processor) !== 'running' && !!activities.get()[processor.id]?.threads;
    },
    async run(selection: [FlowComponent], editor) {
      const [{ id, name }] = selection;
      const message = 'Its unfinished work is abandoned, and the FlowFiles that it holds go back to their queues.';
      if (!(await confirm({ title: `Terminate ${name}?`, message, action: 'Terminate' }))) return;
      // A single run that goes on has not been stopped yet.
      await stopping.run(selection, editor);
      await editor.edit(() => api.delete(path`/nifi-api/processors/${id}/threads`));
    },
  },
];
