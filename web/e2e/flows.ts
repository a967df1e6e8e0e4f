import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, vi } from 'vitest';
import type { Server } from './server';

/** Text that would show in the title if a page ever ran it. */
export const markup = `<img src=x onerror="document.title='ran'">`;

export async function expectInert(page: Page) {
  expect(await page.locator('img[src=x], svg[onload], body script').count()).toBe(0);
  expect(await page.title()).not.toBe('ran');
}

/** Gives the ids of a group's processors and connections, by name. */
export async function idsIn(server: Server, groupId: string): Promise<Record<string, string>> {
  const { processors, connections } = await server.flow(groupId);
  return Object.fromEntries([...processors, ...connections].map(({ id, component }) => [component.name, id]));
}

export const setRunning = (server: Server, groupId: string, running: boolean) =>
  server.api('PUT', `/nifi-api/flow/process-groups/${groupId}`, { state: running ? 'RUNNING' : 'STOPPED' });

export const queuedIn = async (server: Server, connectionId: string) =>
  (await server.api('GET', `/nifi-api/connections/${connectionId}`)).status.aggregateSnapshot.flowFilesQueued;

/** Runs a flow until its connection named "waiting" holds a number of FlowFiles. */
export async function runFlow(server: Server, name: string, flow: object, count: number) {
  const groupId = await server.addFlow(name, `# YAML\n${JSON.stringify(flow)}`);
  const ids = await idsIn(server, groupId);
  await setRunning(server, groupId, true);
  await vi.waitFor(async () => expect(await queuedIn(server, ids.waiting)).toBe(count), { timeout: 50_000 });
  return { groupId, ids };
}

export const button = (scope: Pick<Page, 'getByRole'>, name: string) => scope.getByRole('button', { name, exact: true });

export async function downloaded(page: Page, start: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  const path = await download.path();
  return { name: download.suggestedFilename(), path, text: () => readFileSync(path, 'utf8') };
}
