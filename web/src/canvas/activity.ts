import { replaceEqualDeep } from '@tanstack/react-query';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { useSyncExternalStore } from 'react';
import { type Activity, api, type GroupActivity, path } from '../api';
import { createStore } from '../ui/store';

const retryMillis = 1500;
/** The server writes each second, so a longer silence means that the connection is dead. */
const silenceMillis = 10_000;
const idle: Activity = {};

/** What the components on the canvas are doing. Each reads its own part, so that an update redraws only what changed. */
export const activities = createStore<GroupActivity['components']>({});

export function useActivity<T = Activity>(id: string, select = (activity: Activity) => activity as T): T {
  return useSyncExternalStore(activities.subscribe, () => select(activities.get()[id] ?? idle));
}

const show = ({ components }: GroupActivity) => activities.set(replaceEqualDeep(activities.get(), components));

/** Spares the wait for the stream's next event. */
export const pollActivity = (groupId: string) =>
  api.get<GroupActivity>(path`/runnel-api/groups/${groupId}/activity`).then(({ components }) => {
    const known = activities.get();
    for (const [id, activity] of Object.entries(components)) activity.rate = known[id]?.rate;
    show({ components });
  });

async function listen(groupId: string, stop: AbortSignal, onEdit: () => void, onOpen: () => void) {
  const silence = new AbortController();
  const signal = AbortSignal.any([stop, silence.signal]);
  const response = await api.raw('GET', '/runnel-api/events', undefined, { query: { group: groupId, activity: true }, signal });
  onOpen();
  const events = (response.body as ReadableStream)
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (;;) {
    const timer = setTimeout(() => silence.abort(), silenceMillis);
    const { value } = await events.read().finally(() => clearTimeout(timer));
    if (!value) return;
    if (value.event === 'activity') show(JSON.parse(value.data));
    if (value.event === 'edit') onEdit();
  }
}

/** Follows a group until stopped. It also calls onEdit after a gap, in which it may have missed one. */
export async function watchGroup(groupId: string, stop: AbortSignal, onEdit: () => void) {
  for (let missed = false; !stop.aborted; missed = true) {
    // The client shows that the server is out of reach, and loading the group shows any refusal.
    await listen(groupId, stop, onEdit, () => missed && onEdit()).catch(() => stop.aborted || onEdit());
    await new Promise((resolve) => setTimeout(resolve, retryMillis));
  }
}
