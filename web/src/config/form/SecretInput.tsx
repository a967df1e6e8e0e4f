import { PasswordInput } from '@mantine/core';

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

/** The mask is never in the field, so no part of it can be saved. */
export function SecretInput({ label, value, saved, onChange, ...input }: Props) {
  return (
    <PasswordInput
      {...input}
      aria-label={label}
      autoComplete="new-password"
      value={value === mask ? '' : (value ?? '')}
      placeholder={value === mask ? 'Set, and hidden. Type to replace it.' : 'Not set'}
      onChange={(event) => onChange(event.target.value || (saved === mask ? mask : null))}
    />
  );
}
