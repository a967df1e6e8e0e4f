import { beforeAll, expect, test } from 'vitest';
import { act } from './canvas';
import { button, expectInert, markup, queuedIn, runFlow } from './flows';
import { startApp } from './harness';

const app = startApp();

let groupId: string;
let ids: Record<string, string>;

beforeAll(async () => {
  const flow = {
    processors: [
      {
        name: 'Make',
        type: 'GenerateFlowFile',
        schedule: '1 hour',
        properties: { 'Custom Text': 'hello ada\nhello bo', colour: 'red', old: 'x', filename: 'names.txt' },
      },
      { name: 'Split', type: 'SplitText', properties: { 'Line Split Count': '1' }, terminate: ['failure', 'original'] },
      {
        name: 'Change',
        type: 'ReplaceText',
        properties: { 'Search Value': 'hello', 'Replacement Value': 'bye' },
        terminate: 'failure',
      },
      { name: markup, type: 'UpdateAttribute', properties: { colour: markup, 'Delete Attributes Expression': 'old' } },
    ],
    funnels: ['End'],
    connections: [
      { from: 'Make', to: 'Split' },
      { from: 'Split', to: 'Change', on: 'splits' },
      { from: 'Change', to: markup },
      { from: markup, to: 'End', name: 'waiting' },
    ],
  };
  ({ groupId, ids } = await runFlow(app.server, 'Names', flow, 2));
});

const column = (index: number) =>
  app.page.getByRole('table', { name: 'Events' }).locator(`td:nth-child(${index})`).allTextContents();

test('events are found by component, type, filename, time, UUID and attribute', async () => {
  const { page } = app;
  const finds = (types: string[]) => expect.poll(() => column(2)).toEqual(types);
  await app.open(`/process-groups/${groupId}`);
  await act(page, 'Change', 'View provenance');
  await finds(['CONTENT_MODIFIED', 'CONTENT_MODIFIED']);

  await button(page, 'Clear').click();
  await expect.poll(() => column(2)).toContain('CREATE');
  await app.screenshot('provenance');
  await page.getByLabel('Filename').fill('NAMES.*');
  await page.getByLabel('Time', { exact: true }).first().selectOption('Last hour');
  await page.getByLabel('Event type').selectOption('CREATE');
  await finds(['CREATE']);
  const [uuid] = await column(5);
  await button(page, 'Clear').click();
  await page.getByLabel('FlowFile UUID').fill(` ${uuid} `);
  await button(page, 'Search').click();
  await expect.poll(async () => (await column(2)).sort()).toEqual(['ATTRIBUTES_MODIFIED', 'CREATE', 'DROP', 'FORK', 'FORK']);

  await button(page, 'Clear').click();
  await button(page, 'Attribute').click();
  await page.getByLabel('Attribute name').fill('old');
  await page.getByLabel('Comparison').selectOption('is not');
  await button(page, 'Search').click();
  await finds(['ATTRIBUTES_MODIFIED', 'ATTRIBUTES_MODIFIED']);
  await page.getByRole('cell', { name: 'ATTRIBUTES_MODIFIED' }).first().click();
  await expect.poll(() => page.locator('del').allTextContents()).toEqual(['red', 'x']);
  expect(await page.locator('ins').allTextContents()).toEqual([markup]);
  await expectInert(page);
  await app.screenshot('provenance-event');

  await page.getByRole('dialog').getByRole('link', { name: 'Lineage' }).click();
  await page.getByRole('link', { name: 'Search' }).click();
  await finds(['ATTRIBUTES_MODIFIED', 'ATTRIBUTES_MODIFIED']);
  await page.getByLabel('Time', { exact: true }).first().selectOption('Between');
  await page.getByLabel('To', { exact: true }).fill('2020-01-01T00:00');
  await button(page, 'Search').click();
  await page.getByText('No event matches').waitFor();
  await app.screenshot('provenance-none');
});

test('a queued FlowFile is traced to its source, and replayed from the step that changed it', async () => {
  const { page, server } = app;
  await app.open(`/process-groups/${groupId}`);
  await act(page, 'waiting', 'List queue');
  await page.getByRole('link', { name: 'Lineage' }).click();
  await button(page, 'CREATE by Make').waitFor();
  await page.locator('[data-own=true]').and(button(page, 'CONTENT_MODIFIED by Change')).click();
  const content = (side: string) => page.getByRole('region', { name: side }).getByRole('textbox').innerText();
  expect([await content('Before'), await content('After')]).toEqual(['hello ada', 'bye ada']);
  await expectInert(page);
  await app.screenshot('lineage');

  await button(page, 'Replay').click();
  await button(page, 'REPLAY by Change').waitFor();
  await expect.poll(() => queuedIn(server, ids.waiting)).toBe(3);

  await button(page, 'CREATE by Make').press('Enter');
  await page.getByRole('tab', { name: 'Details' }).click();
  await page.getByRole('cell', { name: 'GenerateFlowFile' }).waitFor();
  await app.screenshot('lineage-details');
});
