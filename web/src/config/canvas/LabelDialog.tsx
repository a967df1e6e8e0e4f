import { Select, SimpleGrid } from '@mantine/core';
import type { LabelEntity } from '../../api';
import { ColourField } from '../form/ColourField';
import { EditDialog } from '../form/EditDialog';
import { LinesField } from '../form/fields';
import { type ComponentProps, plainSubject } from './subject';

const blanks = { label: '', style: {} as Record<string, string> };
const sizes = ['12px', '14px', '16px', '18px', '24px', '32px', '48px'];

export function LabelDialog({ onClose, ...label }: ComponentProps) {
  const plain = plainSubject<LabelEntity, typeof blanks>(label, blanks);
  // The server takes a style whole.
  const save: typeof plain.save = (entity, edits) =>
    plain.save(entity, { ...edits, style: { ...entity.component?.style, ...edits.style } });
  return (
    <EditDialog title="Label" subject={{ ...plain, save }} onClose={onClose}>
      {(form) => {
        const { 'font-size': size = '12px' } = form.values.style;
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
              <ColourField form={form} />
            </SimpleGrid>
          </>
        );
      }}
    </EditDialog>
  );
}
