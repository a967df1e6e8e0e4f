import { ColorInput } from '@mantine/core';
import type { Form } from './edits';

const swatches = ['#fff7d7', '#ffe3d1', '#ffdede', '#ebe1ff', '#dbeaff', '#d2eef0', '#dcf3dd', '#e3e8eb'];

export function ColourField({ form }: { form: Form<{ style: Record<string, string> }> }) {
  return (
    <ColorInput
      label="Colour"
      placeholder="The usual"
      swatches={swatches}
      withEyeDropper={false}
      value={form.values.style['background-color'] ?? ''}
      readOnly={form.readOnly}
      onChange={(colour) => form.set({ style: { 'background-color': colour } })}
    />
  );
}
