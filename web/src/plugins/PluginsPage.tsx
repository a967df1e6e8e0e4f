import { Box, Button, Code, FileButton, Stack } from '@mantine/core';
import { Puzzle, Upload as UploadIcon } from 'lucide-react';
import { type DragEvent, useRef, useState } from 'react';
import { type Plugins, useGet, useMe } from '../api';
import { EmptyState, Loaded, Page, showDialog } from '../ui';
import { PluginCard } from './PluginCard';
import { Upload } from './Upload';

export function PluginsPage() {
  const mayEdit = useMe().can('editor');
  const listed = useGet<Plugins>('/runnel-api/plugins', { every: 2000 });
  const [isOver, setOver] = useState(false);
  const resetPicker = useRef<() => void>(null);
  function upload(file?: File | null) {
    if (file) showDialog((onClose) => <Upload {...{ file, onClose }} />);
    // Else a module that is built again under the same name could not be picked again.
    resetPicker.current?.();
  }
  const drag = (over: boolean) => (event: DragEvent) => {
    event.preventDefault();
    setOver(over && mayEdit);
    if (event.type === 'drop' && mayEdit) upload(event.dataTransfer.files[0]);
  };
  const pick = mayEdit && (
    <FileButton accept=".wasm" resetRef={resetPicker} onChange={upload}>
      {(props) => (
        <Button {...props} leftSection={<UploadIcon size={14} />}>
          Upload a plugin
        </Button>
      )}
    </FileButton>
  );
  return (
    <Box
      mih="100%"
      bg={isOver ? 'var(--mantine-primary-color-light)' : undefined}
      onDragOver={drag(true)}
      onDragLeave={drag(false)}
      onDrop={drag(false)}
    >
      <Page
        title="Plugins"
        description="Your own processors, as sandboxed WebAssembly. A trap is a panic or a broken limit, which fails one FlowFile."
        actions={pick}
      >
        <Loaded query={listed}>
          {({ plugins }) =>
            plugins.length > 0 ? (
              <Stack>
                {[...Map.groupBy(plugins, (plugin) => plugin.name)].map(([name, versions]) => (
                  <PluginCard key={name} {...{ name, versions }} />
                ))}
              </Stack>
            ) : (
              <EmptyState icon={Puzzle} title="No plugins yet">
                Drop a .wasm file here, or on the canvas. To write one in Go or Rust, start with <Code>runnel plugin new</Code>.
              </EmptyState>
            )
          }
        </Loaded>
      </Page>
    </Box>
  );
}
