import type { FormEvent } from 'react';

/** Takes over a form's submission, and gives its text fields by name. */
export function fieldsOf(event: FormEvent<HTMLFormElement>) {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
}
