import type { ActionProps } from '../shell/feature';
import { ConnectionDialog } from './canvas/ConnectionDialog';
import { GroupDialog } from './canvas/GroupDialog';
import { LabelDialog } from './canvas/LabelDialog';
import { PortDialog } from './canvas/PortDialog';
import { ContextDialog } from './parameters/ContextDialog';
import { VariablesDialog } from './parameters/VariablesDialog';
import { ProcessorDialog } from './processor/ProcessorDialog';
import { ServicesDialog } from './services/Services';

export { ContextsPage } from './parameters/Contexts';
export { ServicesPage } from './services/Services';

const targetOf = ({ selection, group, onClose }: ActionProps) => ({ ...(selection[0] ?? group), onClose });

export function Configure(props: ActionProps) {
  const { kind, id, onClose } = targetOf(props);
  const dialogs = {
    processor: ProcessorDialog,
    group: GroupDialog,
    connection: ConnectionDialog,
    label: LabelDialog,
    input: PortDialog,
    output: PortDialog,
    remote: PortDialog,
  };
  const Dialog = kind !== 'funnel' && dialogs[kind];
  return Dialog && <Dialog {...{ kind, id, onClose }} />;
}

export const State = (props: ActionProps) => <ProcessorDialog {...targetOf(props)} tab="State" />;
export const Help = (props: ActionProps) => <ProcessorDialog {...targetOf(props)} tab="Help" />;
export const Variables = (props: ActionProps) => <VariablesDialog {...targetOf(props)} />;
export const Services = (props: ActionProps) => <ServicesDialog {...targetOf(props)} />;

/** A group that has no context must first be given one. */
export function Parameters(props: ActionProps) {
  const target = targetOf(props);
  const id = target.kind === 'group' && target.entity.component?.parameterContext?.id;
  return id ? <ContextDialog id={id} onClose={props.onClose} /> : <GroupDialog {...target} />;
}
