import { ActionIcon } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';

interface Props {
  label: string;
  icon: LucideIcon;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ label, icon: Icon, ...button }: Props) {
  return (
    <ActionIcon aria-label={label} title={label} variant="subtle" color="gray" className="icon-button" {...button}>
      <Icon size={15} />
    </ActionIcon>
  );
}
