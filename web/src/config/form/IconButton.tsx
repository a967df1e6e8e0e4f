import { ActionIcon, Tooltip } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';

interface Props {
  label: string;
  icon: LucideIcon;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ label, icon: Icon, ...button }: Props) {
  return (
    <Tooltip label={label} multiline maw={320}>
      <ActionIcon aria-label={label} variant="subtle" color="gray" className="icon-button" {...button}>
        <Icon size={15} />
      </ActionIcon>
    </Tooltip>
  );
}
