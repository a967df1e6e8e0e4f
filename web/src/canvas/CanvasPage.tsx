import { Button, Group } from '@mantine/core';
import { useState } from 'react';
import { useParams } from 'wouter';
import { componentsOf, path, type ProcessGroupEntity, type ProcessGroupFlowEntity, toComponent, useGet, useMe } from '../api';
import { features } from '../shell/features';
import { notifyError, Page, showDialog } from '../ui';

/** Lists a group's components, with the actions that apply to the chosen one. */
export function CanvasPage() {
  const { groupId = 'root', componentId } = useParams();
  const me = useMe();
  const [chosen, setChosen] = useState(componentId);
  const flow = useGet<ProcessGroupFlowEntity>(path`/nifi-api/flow/process-groups/${groupId}`).data?.processGroupFlow.flow;
  const entity = useGet<ProcessGroupEntity>(path`/nifi-api/process-groups/${groupId}`).data;
  if (!flow || !entity) return null;
  const components = componentsOf(flow);
  const target = {
    group: toComponent('group', entity),
    position: { x: 0, y: 0 },
    selection: components.filter(({ id }) => id === (componentId ?? chosen)),
  };
  const actions = features
    .flatMap((feature) => feature.actions)
    .filter((action) => me.can(action.role) && action.applies(target.selection, target.group));
  const drop = (file?: File) => {
    const handler = file && features.flatMap((feature) => feature.fileHandlers).find((one) => one.accepts(file.name));
    if (handler) showDialog((onClose) => <handler.Dialog {...target} file={file} onClose={onClose} />);
  };
  return (
    <div
      data-testid="canvas"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        drop(event.dataTransfer.files[0]);
      }}
    >
      <Page title={target.group.name}>
        <Group role="toolbar" aria-label="Palette">
          {features
            .flatMap((feature) => feature.palette)
            .map((item) => (
              <Button key={item.label} onClick={() => showDialog((onClose) => <item.Dialog {...target} onClose={onClose} />)}>
                {item.label}
              </Button>
            ))}
        </Group>
        <Group my="md">
          <Button data-component="" variant="default" onClick={() => setChosen(undefined)}>
            This group
          </Button>
          {components.map(({ id, name }) => (
            <Button key={id} data-component={id} variant="default" onClick={() => setChosen(id)}>
              {name}
            </Button>
          ))}
        </Group>
        <Group role="menu">
          {actions.map((action) => (
            <Button
              key={action.label}
              role="menuitem"
              variant="light"
              onClick={() =>
                'run' in action
                  ? Promise.resolve(action.run(target)).catch(notifyError)
                  : showDialog((onClose) => <action.Dialog {...target} onClose={onClose} />)
              }
            >
              {action.label}
            </Button>
          ))}
        </Group>
      </Page>
    </div>
  );
}
