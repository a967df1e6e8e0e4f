import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act, clickPalette, component, dragConnection, dragProcessor } from './canvas';
import { submit } from './forms';
import { startApp } from './harness';

const app = startApp();
const dialog = () => app.page.getByRole('dialog');

async function openEmptyGroup() {
  const { id } = await app.server.api('POST', '/nifi-api/process-groups/root/process-groups', {
    revision: { version: 0 },
    component: { name: 'Empty' },
  });
  await app.open(`/process-groups/${id}`);
  await app.page.getByText('This group is empty').waitFor();
  return id;
}

async function configure(name: string, properties: Record<string, string>, terminated: string[] = []) {
  await component(app.page, name).dblclick();
  for (const [property, value] of Object.entries(properties))
    await dialog().getByRole('textbox', { name: property, exact: true }).fill(value);
  await dialog().getByRole('tab', { name: 'Relationships' }).click();
  for (const relationship of terminated) await dialog().getByLabel(`Terminate ${relationship}`).check();
  await submit(app.page, 'Apply');
}

async function addNamed(kind: string, name: string) {
  await clickPalette(app.page, kind);
  await dialog().getByLabel('Name').fill(name);
  await submit(app.page, 'Add');
}

test('GenerateFlowFile, ReplaceText and PutFile are built by clicks, and write files', async () => {
  const { page } = app;
  const out = join(app.server.dir, 'out');
  await openEmptyGroup();
  await app.screenshot('canvas-empty');
  for (const [i, type] of ['GenerateFlowFile', 'ReplaceText', 'PutFile'].entries())
    await dragProcessor(page, type, { x: 500, y: 150 + 260 * i });
  expect(await page.getByRole('list', { name: 'Problems' }).textContent()).toMatch(/Directory/);

  await dragConnection(page, component(page, 'GenerateFlowFile'), component(page, 'ReplaceText'));
  await page.getByLabel('Connection from GenerateFlowFile to ReplaceText').waitFor();
  await dragConnection(page, component(page, 'ReplaceText'), component(page, 'PutFile'));
  expect(await dialog().getByRole('checkbox', { name: 'success' }).isChecked()).toBe(true);
  await app.screenshot('canvas-connect');
  await submit(app.page, 'Connect');

  await configure('GenerateFlowFile', { 'Custom Text': 'hello world' });
  await configure('ReplaceText', { 'Search Value': 'hello', 'Replacement Value': 'goodbye' }, ['failure']);
  await configure('PutFile', { Directory: out }, ['success', 'failure']);
  await page.getByTitle('0 invalid').waitFor();
  await act(page, undefined, 'Start');

  const written = () => (existsSync(out) ? readdirSync(out).filter((name) => !name.startsWith('.')) : []);
  await expect.poll(() => written().map((name) => readFileSync(join(out, name), 'utf8'))).toContain('goodbye world');
  await expect.poll(() => component(page, 'PutFile').textContent()).toMatch(/In113 B/);
});

test("connections go into and out of a group's ports, and through a funnel", async () => {
  const { page, server } = app;
  const outer = await openEmptyGroup();
  await addNamed('Group', 'Inner');
  await component(page, 'Inner').dblclick();
  await page.getByText('This group is empty').waitFor();
  await addNamed('Input port', 'first');
  await addNamed('Input port', 'second');
  await addNamed('Output port', 'done');
  await act(page, 'second', 'Connect to…');
  await page.getByRole('option', { name: 'done' }).click();
  await submit(app.page, 'Connect');
  await page.getByRole('navigation', { name: 'Breadcrumbs' }).getByRole('link', { name: 'Empty' }).click();

  await component(page, 'Inner').waitFor();
  await dragProcessor(page, 'GenerateFlowFile', { x: 200, y: 150 });
  await clickPalette(page, 'Funnel');
  const funnel = page.getByRole('group', { name: 'Funnel', exact: true });
  await dragConnection(page, component(page, 'GenerateFlowFile'), component(page, 'Inner'));
  await dialog().getByRole('combobox', { name: 'To its input port' }).click();
  await page.getByRole('option', { name: 'second' }).click();
  await submit(app.page, 'Connect');
  await dragConnection(page, component(page, 'Inner'), funnel);
  await submit(app.page, 'Connect');
  const ends = async () =>
    (await server.flow(outer)).connections.map(({ component: c }) => `${c.source.name}>${c.destination.name}`);
  expect(await ends()).toEqual(['GenerateFlowFile>second', 'done>Funnel']);

  await act(page, undefined, 'Start');
  await expect.poll(() => page.getByLabel('Connection from Inner to Funnel').textContent()).toMatch(/from done1 queued/);
  await app.screenshot('canvas-ports');
});

test('a processor named before the types have loaded is added, and has the focus', async () => {
  const { page } = app;
  const gate = new EventTarget();
  const opened = once(gate, 'open');
  await page.route('**/flow/processor-types', (route) => opened.then(() => route.continue()));
  await openEmptyGroup();
  await page.getByRole('combobox', { name: 'Search processors' }).fill('logattr');
  await page.keyboard.press('Enter');
  gate.dispatchEvent(new Event('open'));
  await component(page, 'LogAttribute').and(page.locator(':focus')).waitFor();
  await page.keyboard.press('Shift+F10');
  await page.getByRole('menuitem', { name: 'Disable' }).waitFor();
});

test('a flow is built, moved and taken apart with the keyboard alone', async () => {
  const { page, server } = app;
  const id = await openEmptyGroup();
  const { keyboard } = page;
  for (const [search, type] of [
    ['generate', 'GenerateFlowFile'],
    ['logattr', 'LogAttribute'],
  ]) {
    await keyboard.press('a');
    await keyboard.type(search);
    await page.getByRole('option', { name: type, selected: true }).waitFor();
    await keyboard.press('Enter');
    await component(page, type).and(page.locator(':focus')).waitFor();
  }
  const generate = page.getByRole('group', { name: /^Processor, GenerateFlowFile/ });
  for (let presses = 0; !(await generate.evaluate((node) => node === document.activeElement)); presses++) {
    expect(presses).toBeLessThan(20);
    await keyboard.press('Shift+Tab');
  }
  await keyboard.press('Space');
  await keyboard.press('c');
  await dialog().getByRole('combobox', { name: 'Destination' }).and(page.locator(':focus')).pressSequentially('Log');
  await page.locator('[data-combobox-selected]').waitFor();
  await keyboard.press('Enter');
  await keyboard.press('Enter');
  await dialog().waitFor({ state: 'detached' });

  const position = async () => (await server.flow(id)).processors[0].position;
  const before = await position();
  for (const key of ['ArrowRight', 'ArrowRight', 'Shift+ArrowUp']) await keyboard.press(key);
  await expect.poll(position).toEqual({ x: before.x + 16, y: before.y - 64 });

  await keyboard.press('o');
  await page.getByText('1 queued').waitFor();
  await keyboard.press('Shift+F10');
  await page.getByRole('menuitem', { name: 'Disable' }).waitFor();
  await keyboard.press('Escape');
  await keyboard.press('?');
  await dialog().getByText('Ctrl+Shift+Z').waitFor();
  await app.screenshot('canvas-shortcuts');
  await keyboard.press('Escape');
  await dialog().waitFor({ state: 'detached' });

  app.expectRefusal(409);
  await keyboard.press('Delete');
  await page.getByText(/Let it drain, or empty it/).waitFor();
  expect((await server.flow(id)).processors).toHaveLength(2);
});
