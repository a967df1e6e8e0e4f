import { beforeAll, expect, test } from 'vitest';
import { act } from './canvas';
import { button, expectInert, markup, runFlow } from './flows';
import { startApp } from './harness';

const app = startApp();

let groupId: string;

beforeAll(async () => {
  const flow = {
    processors: [
      { name: 'Make', type: 'GenerateFlowFile', schedule: '1 hour', properties: { 'Custom Text': 'four', 'Batch Size': '7' } },
      { name: 'Count', type: 'UpdateCounter', properties: { 'Counter Name': markup, Delta: '2' } },
      { name: markup, type: 'LogMessage', properties: { 'Log Level': 'error', 'Log Message': markup } },
      { name: 'Unfinished', type: 'PutFile' },
    ],
    connections: [
      { from: 'Make', to: 'Count' },
      { from: 'Count', to: markup },
      { from: markup, to: 'Unfinished', name: 'waiting', maxCount: 10 },
    ],
  };
  ({ groupId } = await runFlow(app.server, 'Watched', flow, 7));
});

const row = (text: string) => app.page.getByRole('row').filter({ hasText: text });
const legend = (chart: string) => app.page.getByRole('figure', { name: chart }).locator('.u-value').allTextContents();

test('status history charts what a processor, a queue and a group did', async () => {
  const { page } = app;
  await app.open(`/process-groups/${groupId}`);
  await act(page, 'Count', 'Status history');
  await expect.poll(() => legend('Bytes in and out')).toEqual(['present', '28 B', '28 B']);
  await button(page, 'Close').click();
  await act(page, 'waiting', 'Status history');
  await expect.poll(() => legend('Queued FlowFiles')).toEqual(['present', '7']);
  await page.locator('.u-over').first().hover();
  await expect.poll(async () => (await legend('Queued bytes'))[0]).toMatch(/^\d\d:\d\d:\d\d$/);
  await button(page, 'Close').click();
  await act(page, undefined, 'Status history');
  await expect.poll(() => page.locator('figure canvas').count()).toBe(8);
  await app.screenshot('history');
});

test('the summary lists, sorts and filters all of the flow, and resets a counter', async () => {
  const { page } = app;
  await app.open('/summary');
  await expect.poll(() => row('Unfinished').innerText()).toMatch(/PutFile\s+Watched\s+Invalid/);
  await expectInert(page);
  await app.screenshot('summary');
  await page.getByRole('tab', { name: 'Queues' }).click();
  await button(page, 'Queued').click();
  expect(await page.getByRole('row').nth(1).innerText()).toMatch(/^waiting[^]*70%/);
  await app.screenshot('summary-queues');
  await button(row('waiting'), 'List queue').click();
  await page.getByText('7 FlowFiles (28 B)').waitFor();
  await button(page, 'Close').click();
  await page.getByRole('tab', { name: 'Groups' }).click();
  await app.screenshot('summary-groups');

  await page.getByRole('tab', { name: 'Counters' }).click();
  await page.getByRole('searchbox').fill('all update');
  await expect.poll(() => page.getByRole('cell').allTextContents()).toEqual([markup, "All UpdateCounter's", '14', 'Reset']);
  await app.screenshot('counters');
  await button(page, 'Reset').click();
  await page.getByRole('cell', { name: '0', exact: true }).waitFor();
});

test('bulletins show as text, and are cleared', async () => {
  const { page } = app;
  await app.open('/bulletins');
  await expect.poll(() => row('ERROR').first().getByRole('cell').last().innerText()).toContain(markup);
  await expectInert(page);
  await app.screenshot('bulletins');
  await button(page, 'Clear all').click();
  await button(page, 'Clear').click();
  await page.getByText('All is quiet').waitFor();
});

test('a viewer is offered no data', async () => {
  const { page, server } = app;
  await server.api('POST', '/runnel-api/users', { name: 'vic', role: 'viewer', password: server.password });
  await app.open('/summary/queues', await server.logIn('vic', server.password));
  await button(row('waiting'), 'Status history').waitFor();
  expect(
    await button(page, 'List queue')
      .or(page.getByRole('link', { name: 'Provenance' }))
      .count(),
  ).toBe(0);
});
