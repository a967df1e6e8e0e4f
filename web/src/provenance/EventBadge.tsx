import { Badge } from '@mantine/core';

/** The colours tell a beginning, a branching, a change, the outside and an end apart. */
export const eventColors: Record<string, string> = {
  CREATE: 'green',
  RECEIVE: 'green',
  FETCH: 'green',
  REPLAY: 'orange',
  FORK: 'violet',
  JOIN: 'violet',
  CLONE: 'violet',
  CONTENT_MODIFIED: 'brook',
  ATTRIBUTES_MODIFIED: 'brook',
  ADDINFO: 'brook',
  ROUTE: 'brook',
  SEND: 'blue',
  UPLOAD: 'blue',
  REMOTE_INVOCATION: 'blue',
  DROP: 'gray',
  EXPIRE: 'red',
};

export const EventBadge = ({ type }: { type: string }) => (
  <Badge color={eventColors[type] ?? 'gray'} size="sm" radius="sm" flex="none">
    {type}
  </Badge>
);
