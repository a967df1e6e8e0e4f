import { Modal } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useRef } from 'react';
import './dialog.css';

export interface DialogProps {
  title: ReactNode;
  size?: number;
  /** Keeps its height while its content changes, and leaves the scrolling to that. */
  tall?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, size = 520, tall, onClose, children }: DialogProps) {
  const body = useRef<HTMLDivElement>(null);
  // Mantine's own Escape closes every open dialog, and also while a list of completions is open.
  useWindowEvent('keydown', (event) => {
    const target = event.target as HTMLElement;

    const aimedAt =
      target === document.body ? [...document.querySelectorAll('[role=dialog]')].at(-1) : target.closest('[role=dialog]');
    if (!aimedAt?.contains(body.current)) return;
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      body.current?.querySelector('form')?.requestSubmit();
    }
    if (event.key === 'Escape' && !event.defaultPrevented && !target.closest('[data-mantine-stop-propagation="true"]')) onClose();
  });
  return (
    <Modal
      opened
      onClose={onClose}
      title={title}
      size={size}
      closeOnEscape={false}
      closeOnClickOutside={false}
      lockScroll={false}
      classNames={{ content: tall ? 'dialog dialog-tall' : 'dialog', body: 'dialog-body' }}
    >
      <div ref={body} className="dialog-column">
        {children}
      </div>
    </Modal>
  );
}
