import { kinds, type PortEntity } from '../../api';
import { FormDialog } from '../../ui';
import { Edit } from '../form/EditDialog';
import { LinesField, TextField } from '../form/fields';
import { Validity } from '../properties/parts';
import { type ComponentProps, plainSubject } from './subject';

const blanks = { name: '', comments: '' };

/** It serves a remote group too, of which Runnel keeps no more than this. */
export function PortDialog({ onClose, ...port }: ComponentProps) {
  return (
    <Edit subject={plainSubject<PortEntity, typeof blanks>(port, blanks)} onClose={onClose}>
      {(form) => (
        <FormDialog
          {...form.dialog}
          title={kinds[port.kind].noun}
          aside={<Validity problems={form.entity.component?.validationErrors ?? []} />}
        >
          <TextField form={form} name="name" label="Name" autoFocus />
          <LinesField form={form} name="comments" label="Comments" />
        </FormDialog>
      )}
    </Edit>
  );
}
