import { notifications } from '@mantine/notifications';
import { messageOf, StaleError } from '../api/errors';

export function notifyError(error: unknown) {
  const message = messageOf(error);
  const isStale = error instanceof StaleError;
  notifications.show({ id: message, message, color: isStale ? 'yellow' : 'red', autoClose: 12_000, withBorder: true });
}

export function notify(message: string) {
  notifications.show({ message, role: 'status', withBorder: true });
}
