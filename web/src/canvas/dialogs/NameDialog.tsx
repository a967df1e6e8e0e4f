import { TextInput } from '@mantine/core';
import { useState } from 'react';
import { FormDialog } from '../../ui';

interface Props {
  title: string;
  action: string;
  onSubmit: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function NameDialog({ onSubmit, ...props }: Props) {
  const [name, setName] = useState('');
  return (
    <FormDialog {...props} disabled={!name.trim()} onSubmit={() => onSubmit(name.trim())}>
      <TextInput label="Name" data-autofocus value={name} onChange={(event) => setName(event.target.value)} />
    </FormDialog>
  );
}
