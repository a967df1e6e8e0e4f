import { Button, FileButton, Group } from '@mantine/core';
import { LayoutTemplate, Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { api, path, type TemplateDTO, useChange, useMe } from '../api';
import { type Column, DataTable } from '../data/DataTable';
import { FilterInput, matches } from '../data/parts';
import { confirm, EmptyState, Loaded, notifyError, Page } from '../ui';
import { downloadTemplate, useTemplates } from './templates';

/** NiFi writes the month first, which sorts badly and misleads most of the world. */
const dateOf = ({ timestamp }: TemplateDTO) => timestamp.replace(/^(\d+)\/(\d+)\/(\d+)/, '$3-$1-$2');

export default function TemplatesPage() {
  const me = useMe();
  const { query, templates } = useTemplates();
  const [filter, setFilter] = useState('');
  const resetInput = useRef<() => void>(null);
  const upload = useChange((template: File) => api.upload('/nifi-api/process-groups/root/templates/upload', { template }));
  const remove = useChange(async ({ id, name }: TemplateDTO) => {
    const message = `${name} will be gone. What was made from it stays.`;
    if (await confirm({ title: 'Delete the template?', message, action: 'Delete' }))
      await api.delete(path`/nifi-api/templates/${id}`);
  });
  const columns: Column<TemplateDTO>[] = [
    { title: 'Name', width: 300, value: (t) => t.name },
    { title: 'Description', wraps: true, value: (t) => t.description },
    { title: 'Made', width: 200, value: dateOf },
    {
      title: 'Actions',
      width: 170,
      show: (t) => (
        <Group gap={4} justify="flex-end" wrap="nowrap">
          <Button variant="subtle" size="compact-xs" onClick={() => void downloadTemplate(t).catch(notifyError)}>
            Download
          </Button>
          {me.can('editor') && (
            <Button variant="subtle" size="compact-xs" color="red" onClick={() => remove.mutate(t)}>
              Delete
            </Button>
          )}
        </Group>
      ),
    },
  ];
  const choose = (file: File | null) => {
    if (file) upload.mutate(file, { onSettled: () => resetInput.current?.() });
  };
  const shown = templates.filter((t) => matches(filter, t.name, t.description));
  return (
    <Page
      title="Templates"
      description="Pieces of flow to use again, in NiFi 1's format. Add one to a canvas with Template in its palette."
      actions={
        <>
          <FilterInput label="Filter" value={filter} onChange={setFilter} />
          {me.can('editor') && (
            <FileButton accept=".xml" resetRef={resetInput} onChange={choose}>
              {(props) => (
                <Button {...props} leftSection={<Upload size={14} />} loading={upload.isPending}>
                  Upload
                </Button>
              )}
            </FileButton>
          )}
        </>
      }
    >
      <Loaded query={query}>
        {() =>
          shown.length > 0 ? (
            <DataTable label="Templates" rows={shown} columns={columns} keyOf={(t) => t.id} />
          ) : (
            <EmptyState icon={LayoutTemplate} title={templates.length > 0 ? 'No template matches' : 'There are no templates yet'}>
              Select some components on the canvas and choose Create template, or upload one.
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
