import { Button, Checkbox, Group, NumberInput, Select, Textarea, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import type { Form, Values } from './edits';

interface FieldProps<V extends Values, T> {
  form: Form<V>;
  name: { [Key in keyof V]: V[Key] extends T ? Key : never }[keyof V];
  label: string;
  description?: string;
}

function bind<V extends Values, T>({ form, name, label, description }: FieldProps<V, T>) {
  return {
    set: (value: T) => form.set({ [name]: value } as Partial<V>),
    shared: { label, description, value: form.values[name] as T, readOnly: form.readOnly, inputWrapperOrder },
  };
}

/** With the help below, inputs that stand side by side line up. */
export const inputWrapperOrder: ('label' | 'input' | 'description' | 'error')[] = ['label', 'input', 'description', 'error'];

export function TextField<V extends Values>({ autoFocus, ...props }: FieldProps<V, string> & { autoFocus?: boolean }) {
  const { set, shared } = bind(props);
  return <TextInput {...shared} data-autofocus={autoFocus} onChange={(event) => set(event.target.value)} />;
}

export function LinesField<V extends Values>({ autoFocus, ...props }: FieldProps<V, string> & { autoFocus?: boolean }) {
  const { set, shared } = bind(props);
  return (
    <Textarea
      {...shared}
      data-autofocus={autoFocus}
      autosize
      minRows={3}
      maxRows={12}
      onChange={(event) => set(event.target.value)}
    />
  );
}

export function NumberField<V extends Values>({ min = 0, ...props }: FieldProps<V, number> & { min?: number }) {
  const { set, shared } = bind(props);
  // An emptied field keeps its number, since 0 often means no limit.
  const [isEmptied, setEmptied] = useState(false);
  return (
    <NumberInput
      {...shared}
      value={isEmptied ? '' : shared.value}
      min={min}
      allowDecimal={false}
      allowNegative={false}
      onBlur={() => setEmptied(false)}
      onChange={(value) => {
        setEmptied(value === '');
        if (value !== '') set(Number(value));
      }}
    />
  );
}

export function ChoiceField<V extends Values>({
  choices,
  ...props
}: FieldProps<V, string> & { choices: Record<string, string> }) {
  const { set, shared } = bind(props);
  const data = Object.entries({ [shared.value]: shared.value, ...choices }).map(([value, label]) => ({ value, label }));
  const order = Object.keys(choices);
  data.sort((a, b) => order.indexOf(a.value) - order.indexOf(b.value));
  return <Select {...shared} data={data} allowDeselect={false} onChange={(value) => value !== null && set(value)} />;
}

interface AdderProps {
  /** Such as "property". */
  noun: string;
  hint?: string;
  isTaken(name: string): boolean;
  mayBeSensitive?: boolean;
  onAdd(name: string, sensitive: boolean): void;
}

/** Adds an entry that the user names. */
export function Adder({ noun, hint, isTaken, mayBeSensitive, onAdd }: AdderProps) {
  const [typed, setTyped] = useState('');
  const [sensitive, setSensitive] = useState(false);
  const name = typed.trim();
  const error = isTaken(name) && `There is already a ${noun} of that name.`;
  function add() {
    if (!name || error) return;
    onAdd(name, sensitive);
    setTyped('');
    setSensitive(false);
  }
  return (
    <Group gap="xs" align="flex-start" wrap="nowrap">
      <TextInput
        flex={1}
        aria-label={`New ${noun}`}
        placeholder={hint ?? `Name of a new ${noun}`}
        value={typed}
        error={error}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
          event.preventDefault();
          add();
        }}
      />
      {mayBeSensitive && (
        <Checkbox mt={8} label="Sensitive" checked={sensitive} onChange={(event) => setSensitive(event.target.checked)} />
      )}
      <Button variant="default" leftSection={<Plus size={14} />} disabled={!name || !!error} onClick={add}>
        Add {noun}
      </Button>
    </Group>
  );
}
