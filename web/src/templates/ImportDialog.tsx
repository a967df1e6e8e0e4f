import { FileInput } from '@mantine/core';
import { FileUp } from 'lucide-react';
import { useState } from 'react';
import type { PlaceProps } from '../shell/feature';
import { Dialog } from '../ui';
import { Placement } from './Placement';
import './placement.css';

export default function ImportDialog({ file: dropped, ...place }: PlaceProps & { file?: File }) {
  const [{ file, turn }, setChosen] = useState({ file: dropped, turn: 0 });
  return (
    <Dialog onClose={place.onClose} title="Import a flow" size={820}>
      <div className="dialog-content placement">
        <FileInput
          label="File"
          placeholder="Choose a file, or drop one on the canvas"
          description="A NiFi template, flow definition, registry snapshot, flow.xml or flow.json, or Runnel's YAML. It may be gzipped."
          leftSection={<FileUp size={15} />}
          value={file ?? null}
          onChange={(chosen) => setChosen({ file: chosen ?? undefined, turn: turn + 1 })}
        />
        {file && (
          <Placement
            key={turn}
            {...place}
            name={file.name.replace(/(\.\w+)?(\.gz)?$/i, '')}
            isTemplate={/(?<!^flow)\.xml$/i.test(file.name)}
            read={async () => file}
          />
        )}
      </div>
    </Dialog>
  );
}
