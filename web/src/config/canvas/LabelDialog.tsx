import { ColorInput, Select, SimpleGrid } from '@mantine/core';
import type { LabelEntity } from '../../api';
import { EditDialog } from '../form/EditDialog';
import { LinesField } from '../form/fields';
import { type ComponentProps, plainSubject } from './subject';

const blanks = { label: '', style: {} as Record<string, string> };
const sizes = ['12px', '14px', '16px', '18px', '24px', '32px', '48px'];
const swatches = ['#fff7d7', '#ffe3d1', '#ffdede', '#ebe1ff', '#dbeaff', '#d2eef0', '#dcf3dd', '#e3e8eb'];

export function LabelDialog({ onClose, ...label }: ComponentProps) {
  const plain = plainSubject<LabelEntity, typeof blanks>(label, blanks);
  // The server takes a style whole.
  const save: typeof plain.save = (entity, edits) =>
    plain.save(entity, { ...edits, style: { ...entity.component?.style, ...edits.style } });
  return (
    <EditDialog title="Label" subject={{ ...plain, save }} onClose={onClose}>
      {(form) => {
        const { 'font-size': size = '12px', 'background-color': colour = '' } = form.values.style;
        return (
          <>
            <LinesField form={form} name="label" label="Text" autoFocus />
            <SimpleGrid cols={2}>
              <Select
                label="Size"
                data={[...new Set([...sizes, size])]}
                value={size}
                readOnly={form.readOnly}
                allowDeselect={false}
                onChange={(next) => form.set({ style: { 'font-size': next ?? size } })}
              />
              <ColorInput
                label="Colour"
                placeholder="The usual"
                swatches={swatches}
                withEyeDropper={false}
                value={colour}
                readOnly={form.readOnly}
                onChange={(next) => form.set({ style: { 'background-color': next } })}
              />
            </SimpleGrid>
          </>
        );
      }}
    </EditDialog>
  );
}
