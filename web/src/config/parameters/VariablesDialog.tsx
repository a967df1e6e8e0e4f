import { Table, Text } from '@mantine/core';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { api, path, type VariableRegistryEntity } from '../../api';
import { EditDialog, type Subject } from '../form/EditDialog';
import { own } from '../form/edits';
import { Adder } from '../form/fields';
import { IconButton } from '../form/IconButton';
import { row } from '../form/row';
import { useGroupPaths } from '../groupPaths';
import { ValueArea } from './ValueArea';

const variablesOf = (entity: VariableRegistryEntity) =>
  (entity.variableRegistry?.variables ?? []).map(({ variable }) => variable);

function variablesSubject(id: string): Subject<VariableRegistryEntity, { variables: Record<string, string | null> }> {
  const at = path`/nifi-api/process-groups/${id}/variable-registry`;
  return {
    at,
    read: (entity) => ({
      variables: Object.fromEntries(
        variablesOf(entity).flatMap((v) => (v.processGroupId === id ? [[v.name, v.value ?? '']] : [])),
      ),
    }),
    save: ({ processGroupRevision }, { variables = {} }) =>
      api.put(at, {
        processGroupRevision,
        variableRegistry: { variables: Object.entries(variables).map(([name, value]) => ({ variable: { name, value } })) },
      }),
  };
}

interface RowProps {
  name: string;
  value: string;
  readOnly: boolean;
  autoFocus: boolean;
  onChange(value: string | null): void;
}

const Variable = row(({ name, ...input }: RowProps) => (
  <Table.Tr>
    <Table.Td fw={500}>{name}</Table.Td>
    <Table.Td>
      <ValueArea label={name} {...input} />
    </Table.Td>
    <Table.Td>
      {!input.readOnly && <IconButton label={`Remove ${name}`} icon={Trash2} onClick={() => input.onChange(null)} />}
    </Table.Td>
  </Table.Tr>
));

export function VariablesDialog({ id, name: groupName, onClose }: { id: string; name: string; onClose: () => void }) {
  const paths = useGroupPaths();
  const [added, setAdded] = useState<string>();
  return (
    <EditDialog title={`Variables of ${groupName}`} size={680} subject={variablesSubject(id)} onClose={onClose}>
      {({ entity, values: { variables }, set, readOnly }) => {
        const setOne = (name: string, value: string | null) => set({ variables: { [name]: value } });
        const rows = Object.entries(variables).flatMap(([name, value]) =>
          value === null ? (
            []
          ) : (
            <Variable
              key={name}
              {...{ name, value, readOnly }}
              autoFocus={name === added}
              onChange={(next) => setOne(name, next)}
            />
          ),
        );
        const outer = variablesOf(entity).filter((v) => v.processGroupId !== id && own(variables, v.name) == null);
        const inherited = [...Map.groupBy(outer, (v) => v.name)].map(([name, [nearest]]) => (
          <Table.Tr key={name} c="dimmed">
            <Table.Td>
              {name}
              <Text size="xs">from {paths.get(nearest?.processGroupId ?? '')}</Text>
            </Table.Td>
            <Table.Td className="verbatim" colSpan={2} pl={22}>
              {nearest?.value}
            </Table.Td>
          </Table.Tr>
        ));
        function add(name: string) {
          setOne(name, '');
          setAdded(name);
        }
        return (
          <>
            <Text size="sm" c="dimmed">
              Expressions in this group, and in those inside it, read a variable as {'${name}'}. A change restarts their running
              processors.
            </Text>
            {rows.length + inherited.length > 0 && (
              <Table layout="fixed" className="users-text" verticalSpacing={6}>
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th w="32%">Name</Table.Th>
                    <Table.Th>Value</Table.Th>
                    <Table.Th w={48} aria-label="Actions" />
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>{[...rows, ...inherited]}</Table.Tbody>
              </Table>
            )}
            {!readOnly && <Adder noun="variable" isTaken={(name) => own(variables, name) != null} onAdd={add} />}
          </>
        );
      }}
    </EditDialog>
  );
}
