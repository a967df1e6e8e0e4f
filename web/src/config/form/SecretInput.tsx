import { Textarea } from '@mantine/core';
import { Eye, EyeOff } from 'lucide-react';
import { type ChangeEvent, type KeyboardEvent, useState } from 'react';
import { IconButton } from './IconButton';

/** What the server shows in place of a secret. */
export const mask = '********';

interface Props {
  label: string;
  value: string | null;
  saved: string | null;
  readOnly: boolean;
  autoFocus?: boolean;
  onChange(value: string | null): void;
}

/** The mask is never in the field, so no part of it can be saved. A password field would drop a key's line breaks. */
export function SecretInput({ label, value, saved, onChange, ...input }: Props) {
  const [isShown, setShown] = useState(false);
  const text = value === mask ? '' : (value ?? '');
  const lines = text.split('\n', 6).length;
  function change({ target, nativeEvent }: ChangeEvent<HTMLTextAreaElement>) {
    // A password is often copied with the end of its line.
    const isPasted = (nativeEvent as InputEvent).inputType === 'insertFromPaste';
    const typed = isPasted ? target.value.replace(/^([^\n]*)\n+$/, '$1') : target.value;
    onChange(typed || (saved === mask ? mask : null));
  }
  function applyOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key !== 'Enter' || event.shiftKey || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing || lines > 1)
      return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }
  return (
    <Textarea
      {...input}
      aria-label={label}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      rows={lines}
      classNames={{ input: isShown || !text ? 'verbatim' : 'verbatim concealed' }}
      value={text}
      placeholder={value === mask ? 'Set, and hidden. Type to replace it.' : 'Not set'}
      rightSection={
        <IconButton
          label={isShown ? 'Hide what is typed' : 'Show what is typed'}
          icon={isShown ? EyeOff : Eye}
          disabled={!text}
          onClick={() => setShown(!isShown)}
        />
      }
      rightSectionPointerEvents="all"
      onChange={change}
      onKeyDown={applyOnEnter}
    />
  );
}
