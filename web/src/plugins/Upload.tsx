import { Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { api, type Plugin } from '../api';
import { inputWrapperOrder } from '../config/form/fields';
import { formatBytes, FormDialog, showDialog } from '../ui';
import { Review } from './Review';

const maxModule = 64 << 20;

export function Upload({ file, onClose }: { file: File; onClose: () => void }) {
  const [version, setVersion] = useState('');
  async function onSubmit() {
    // The server would hang up part-way, which a browser reports as no connection.
    if (file.size > maxModule) throw new Error(`A module may have ${formatBytes(maxModule)} at most.`);
    const plugin = await api.post<Plugin>('/runnel-api/plugins', file, { query: { version: version.trim() || undefined } });
    showDialog((close) => <Review plugin={plugin} isNew onClose={close} />);
  }
  return (
    <FormDialog title="Upload a plugin" action="Upload" {...{ onSubmit, onClose }}>
      <Text size="sm" className="users-text">
        <b>{file.name}</b> ({formatBytes(file.size)}) is checked and compiled, which takes a few seconds. Then you review what it
        asks for. Processors that you already have keep their version.
      </Text>
      <TextInput
        label="Version"
        placeholder="The module's own"
        description="A version never changes, so another module needs another version."
        data-autofocus
        inputWrapperOrder={inputWrapperOrder}
        value={version}
        onChange={(event) => setVersion(event.target.value)}
      />
    </FormDialog>
  );
}
