import { NativeSelect, Stack } from '@mantine/core';
import { LayoutTemplate } from 'lucide-react';
import { useState } from 'react';
import { api } from '../api';
import type { PlaceProps } from '../shell/feature';
import { Dialog, EmptyState, Loaded } from '../ui';
import { Placement } from './Placement';
import './placement.css';
import { templatePath, useTemplates } from './templates';

export default function AddTemplateDialog(place: PlaceProps) {
  const { query, templates } = useTemplates();
  const [chosen, setChosen] = useState<string>();
  const template = templates.find(({ id }) => id === chosen) ?? templates[0];
  return (
    <Dialog onClose={place.onClose} title="Add a template" size={820}>
      <div className="dialog-content placement">
        <Loaded query={query}>
          {() =>
            template ? (
              <Stack gap="sm">
                <NativeSelect
                  label="Template"
                  description={template.description}
                  inputWrapperOrder={['label', 'input', 'description']}
                  data={templates.map(({ id, name }) => ({ value: id, label: name }))}
                  value={template.id}
                  onChange={(event) => setChosen(event.target.value)}
                />
                <Placement
                  key={template.id}
                  {...place}
                  name={template.name}
                  isTemplate
                  read={async () => (await api.raw('GET', templatePath(template))).blob()}
                />
              </Stack>
            ) : (
              <EmptyState icon={LayoutTemplate} title="There are no templates yet">
                Select some components and choose Create template, or upload one on the Templates page.
              </EmptyState>
            )
          }
        </Loaded>
      </div>
    </Dialog>
  );
}
