import { Textarea } from '@mantine/core';

interface Props {
  label: string;
  value: string | null;
  readOnly: boolean;
  autoFocus: boolean;
  onChange(value: string): void;
}

/** It is sized by its lines, since measuring each of hundreds takes seconds. */
export function ValueArea({ label, value, onChange, ...input }: Props) {
  return (
    <Textarea
      {...input}
      aria-label={label}
      rows={Math.max((value ?? '').split('\n', 8).length, (value ?? '').length > 44 ? 2 : 1)}
      resize="vertical"
      spellCheck={false}
      classNames={{ input: 'verbatim' }}
      placeholder={value === null ? 'Not set' : 'Empty text'}
      value={value ?? ''}
      // A text area turns each CRLF to LF.
      onChange={(event) => onChange(value?.includes('\r\n') ? event.target.value.replaceAll('\n', '\r\n') : event.target.value)}
    />
  );
}
