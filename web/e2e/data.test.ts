import { appendFileSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { act } from './canvas';
import { button, downloaded, expectInert, markup, queuedIn, runFlow } from './flows';
import { startApp } from './harness';

const app = startApp();

const line = (id: number) => `{"id":${id},"name":"Zoë ${id}","tags":["a","b"]}\n`;
const block = Array.from({ length: 20_000 }, (_, i) => line(i + 1)).join('');
const blocks = 200;
const hugeSize = Buffer.byteLength(block) * blocks + 'the end'.length;

const files = {
  'orders.csv': `\ufeffid;customer;note\r\n1;Zoë;"two\r\nlines"\r\n2;Bo;<b>bold</b>\r\n`,
  'order.json':
    '{"id":12345678901234567890,"paid":true,"lines":[{"sku":"A-1","note":"<script>document.title=\'ran\'</script>"}]}',
  'picture.svg': `<svg xmlns="http://www.w3.org/2000/svg" onload="document.title='ran'"><circle r="4"/></svg>`,
  'page.html': `<!doctype html>${markup}`,
  'dot.png': Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  ),
  'blob.bin': Buffer.from([0, 1, 2, 255, 65]),
  'empty.txt': '',
};

let groupId: string;

beforeAll(async () => {
  const inbox = join(app.server.dir, 'inbox');
  mkdirSync(inbox);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(inbox, name), content);
  for (let i = 0; i < blocks; i++) appendFileSync(join(inbox, 'huge.jsonl'), block);
  appendFileSync(join(inbox, 'huge.jsonl'), 'the end');
  const flow = {
    processors: [
      { name: 'Read', type: 'GetFile', properties: { 'Input Directory': inbox } },
      { name: markup, type: 'UpdateAttribute', properties: { [markup]: markup } },
    ],
    funnels: ['End'],
    connections: [
      { from: 'Read', to: markup },
      { from: markup, to: 'End', name: 'waiting' },
    ],
  };
  ({ groupId } = await runFlow(app.server, 'Files', flow, Object.keys(files).length + 1));
});

async function listQueue(group = groupId) {
  await app.open(`/process-groups/${group}`);
  await act(app.page, 'waiting', 'List queue');
  const viewer = app.page.getByRole('region', { name: 'Content' });
  return {
    viewer,
    rows: app.page.getByRole('table', { name: 'FlowFiles' }).locator('tbody tr'),
    open: (name: string) => app.page.getByRole('table', { name: 'FlowFiles' }).getByText(name).click(),
    viewAs: (format: string) => viewer.getByText(format, { exact: true }).click(),
    shows: (text: string) => expect.poll(() => viewer.innerText()).toContain(text),
  };
}

test('each kind of content opens in its own viewer, and markup stays text', async () => {
  const { page } = app;
  const { viewer, open, viewAs, shows } = await listQueue();
  await open('orders.csv');
  await expect
    .poll(() => viewer.getByRole('cell').allTextContents())
    .toEqual(['1', 'Zoë', 'two\r\nlines', '2', 'Bo', '<b>bold</b>']);
  expect(await page.getByRole('table', { name: 'Attributes' }).getByText(markup, { exact: true }).count()).toBe(2);
  await app.screenshot('queue-table');

  await open('order.json');
  await shows('  "id": 12345678901234567890,\n');
  await shows('<script>');
  await app.screenshot('queue-json');
  await open('picture.svg');
  await shows('\n  <circle r="4"/>\n');
  await expectInert(page);
  await viewAs('Image');
  await shows('This is not a PNG');
  await open('page.html');
  await shows(markup);
  await expectInert(page);

  await open('dot.png');
  await shows('1 × 1');
  await app.screenshot('queue-image');
  await open('blob.bin');
  await shows('00000000  00 01 02 ff 41');
  await open('empty.txt');
  await shows('The content is empty.');
  expect((await downloaded(page, () => button(viewer, 'Download').click())).text()).toBe('');
});

test('huge content is paged in every format, and is downloaded whole', async () => {
  const { page } = app;
  let fetched = 0;
  page.on(
    'response',
    (response) => response.url().endsWith('/content') && (fetched += Number(response.headers()['content-length'])),
  );
  const { viewer, rows, viewAs, shows } = await listQueue();
  await button(page, 'Size').click();
  await rows.first().click();
  await shows('"name": "Zoë 1"');
  await button(viewer, 'Next page').click();
  await shows('Page 2');

  await viewAs('Table');
  await button(viewer, 'Next page').click();
  await shows('Rows 201–400');
  expect(await viewer.getByRole('row').nth(1).getByRole('cell').allTextContents()).toEqual(['201', 'Zoë 201', '["a","b"]']);
  await button(viewer, 'Previous page').click();
  await shows('Rows 1–200');
  await app.screenshot('queue-huge-table');

  for (const [format, ending] of [
    ['Text', 'the end'],
    ['Hex', (hugeSize - 1).toString(16).padStart(8, '0').slice(0, -1) + '0'],
  ]) {
    await viewAs(format);
    await button(viewer, 'Last page').click();
    await expect.poll(() => viewer.getByRole('status').innerText()).toMatch(/^Page (\S+) of \1 · to (.+) of \2$/);
    await viewer.getByRole('textbox', { name: 'Content' }).press('Control+End');
    await shows(ending);
  }
  await app.screenshot('queue-huge-hex');
  expect(fetched).toBeLessThan(2 << 20);

  const file = await downloaded(page, () => button(viewer, 'Download').click());
  expect([file.name, statSync(file.path).size]).toEqual(['huge.jsonl', hugeSize]);
});

test('a long queue is listed in parts, walked by keyboard, and emptied only after a question', async () => {
  const { page, server } = app;
  const flow = {
    processors: [
      { name: 'Make', type: 'GenerateFlowFile', schedule: '1 hour', properties: { 'Custom Text': 'hi', 'Batch Size': '250' } },
    ],
    funnels: ['End'],
    connections: [{ from: 'Make', to: 'End', name: 'waiting' }],
  };
  const made = await runFlow(server, 'Many', flow, 250);
  const { rows } = await listQueue(made.groupId);
  await page.getByText('The first 100 of 250 FlowFiles (500 B)').waitFor();
  await button(page, 'List more').click();
  await page.getByText('1–100 of 250').waitFor();
  await rows.first().press('ArrowDown');
  const filename = await rows.nth(1).getByRole('cell').nth(1).innerText();
  await expect.poll(() => page.getByRole('table', { name: 'Attributes' }).innerText()).toContain(filename);

  await button(page, 'Empty queue').click();
  await page.getByText('This drops 250 FlowFiles').waitFor();
  await page.keyboard.press('Escape');
  expect(await queuedIn(server, made.ids.waiting)).toBe(250);
  await button(page, 'Empty queue').click();
  await button(page, 'Empty').click();
  await page.getByText('Nothing is waiting here').waitFor();
  await app.screenshot('queue-empty');
  expect(await queuedIn(server, made.ids.waiting)).toBe(0);
});
