import { expect, test } from 'vitest';
import { act, centreOf, clickPalette, component, drag, dragConnection } from './canvas';
import { startApp } from './harness';

const app = startApp();

const pair = `
processors:
  - {name: Make, type: GenerateFlowFile}
  - {name: Change, type: ReplaceText, properties: {Search Value: old}}
groups:
  - {name: Shelf}
connections:
  - {from: Make, to: Change}
`;

async function open(flow = pair) {
  const id = await app.server.addFlow('Edited', flow);
  await app.open(`/process-groups/${id}`);
  await component(app.page, 'Make').waitFor();
  const saved = () => app.server.flow(id);
  return { id, saved, names: async () => (await saved()).processors.map((one) => one.component.name) };
}

const press = (name: string) => app.page.getByRole('button', { name, exact: true }).click();

async function selectBoth() {
  await component(app.page, 'Make').click();
  await component(app.page, 'Change').click({ modifiers: ['Shift'] });
  await app.page.getByText('2 components').waitFor();
}

test('undo brings back what was deleted, with its id, settings and connections, and redo deletes it again', async () => {
  const { saved, names } = await open();
  const before = await saved();
  await act(app.page, 'Change', 'Delete');
  await expect.poll(names).toEqual(['Make']);
  await press('Undo');
  await component(app.page, 'success').waitFor();
  const after = await saved();
  expect(after.processors[1].component).toEqual(before.processors[1].component);
  expect(after.connections[0].id).toBe(before.connections[0].id);
  await app.page.keyboard.press('Control+Shift+Z');
  await expect.poll(names).toEqual(['Make']);
});

test('an area is selected, copied, pasted clear of the rest, and moved as one', async () => {
  const { page } = app;
  const { saved, names } = await open();
  const [make, change] = [await component(page, 'Make').boundingBox(), await component(page, 'Change').boundingBox()];
  await page.keyboard.down('Shift');
  await drag(page, { x: make.x - 20, y: make.y - 10 }, { x: change.x + change.width + 10, y: change.y + change.height + 10 });
  await page.keyboard.up('Shift');
  await page.getByText('3 components').waitFor();
  await page.keyboard.press('Control+C');
  await page.keyboard.press('Control+V');
  await expect.poll(names).toEqual(['Make', 'Change', 'Make', 'Change']);
  await expect.poll(() => component(page, 'success').count()).toBe(2);

  const positions = async () => (await saved()).processors.map((one) => one.position);
  const before = await positions();
  await press('Fit to screen');
  const start = await centreOf(component(page, 'Make').last());
  await drag(page, start, { x: start.x - 60, y: start.y });
  await expect.poll(positions).not.toEqual(before);
  const shifts = (await positions()).map(({ x }, i) => x - before[i].x);
  expect(shifts).toEqual([0, 0, shifts[2], shifts[2]]);
  expect(shifts[2]).toBeLessThan(0);
});

test('components move into a group by a drop, out by the menu, and into a new group that one undo removes', async () => {
  const { page } = app;
  const { saved, names } = await open();
  await drag(page, await centreOf(component(page, 'Make')), await centreOf(component(page, 'Shelf')));
  await page.getByText('"Make" is connected to "Change". Select both').waitFor();

  await page.keyboard.press('Escape');
  await expect
    .poll(async () => (await centreOf(component(page, 'Make'))).x)
    .toBeCloseTo((await centreOf(component(page, 'Change'))).x);
  await selectBoth();
  await drag(page, await centreOf(component(page, 'Make')), await centreOf(component(page, 'Shelf')));
  await component(page, 'Make').waitFor({ state: 'detached' });
  await component(page, 'Shelf').dblclick();
  await selectBoth();
  await act(page, 'Make', 'Move to…');
  await page.getByRole('option', { name: 'Edited' }).click();
  await press('Move');
  await component(page, 'Shelf').waitFor();
  await page.getByText('2 components').waitFor();

  await act(page, 'Make', 'Group…');
  await page.getByRole('dialog').getByLabel('Name').fill('Both');
  await page.keyboard.press('Enter');
  await component(page, 'Both').waitFor();
  expect(await names()).toEqual([]);
  await press('Undo');
  await expect.poll(async () => (await saved()).processGroups.length).toBe(1);
  expect(await names()).toEqual(['Make', 'Change']);
});

test('loops and parallel connections have cards that cover nothing, before and after arranging', async () => {
  const { page } = app;
  const { saved } = await open(
    `${pair}  - {from: Make, to: Change, name: again}\n  - {from: Change, to: Change, on: success, name: loop}`,
  );
  await dragConnection(page, component(page, 'Change'), component(page, 'Change'));
  await page.getByRole('dialog', { name: 'Connect Change to itself' }).getByRole('button', { name: 'Connect' }).click();
  await component(page, 'failure').waitFor();

  async function overlaps() {
    const rects = await Promise.all((await page.locator('[data-component]').all()).map((one) => one.boundingBox()));
    expect(rects).toHaveLength(7);
    return rects.filter((a, i) =>
      rects.slice(0, i).some((b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height),
    );
  }
  expect(await overlaps()).toEqual([]);
  await app.screenshot('canvas-loops');
  const places = async () => (await saved()).processors.map((one) => one.position);
  const before = await places();
  await act(page, undefined, 'Arrange');
  await expect.poll(places).not.toEqual(before);
  expect(await overlaps()).toEqual([]);
  await app.screenshot('canvas-arranged');
  await press('Undo');
  await expect.poll(places).toEqual(before);
});

test('a connection is bent, straightened and led elsewhere', async () => {
  const { page } = app;
  const { saved } = await open();
  const connection = async () => (await saved()).connections[0];
  const bends = async () => (await connection()).bends.length;
  const card = await centreOf(component(page, 'success'));
  await page.mouse.dblclick(card.x, card.y + 44);
  await expect.poll(bends).toBe(2);
  const { x } = (await connection()).bends[1];
  const bend = page.locator('.bend').last();
  await drag(page, await centreOf(bend), { x: card.x + 200, y: card.y + 44 });
  await expect.poll(async () => (await connection()).bends[1].x).toBeGreaterThan(x + 150);
  await bend.dblclick();
  await expect.poll(bends).toBe(1);
  await act(page, 'success', 'Straighten');
  await expect.poll(bends).toBe(0);
  await drag(page, card, { x: card.x + 300, y: card.y });
  await expect.poll(bends).toBe(1);

  await clickPalette(page, 'Funnel');
  await page.getByRole('group', { name: 'Funnel', exact: true }).waitFor();
  await act(page, 'success', 'Change destination…');
  await page.getByRole('option', { name: 'Funnel' }).click();
  await press('Change');
  await expect.poll(async () => (await connection()).destinationType).toBe('FUNNEL');
});

test('a label is added, resized and written, and undo takes back the settings too', async () => {
  const { page } = app;
  const { saved } = await open();
  const label = async () => (await saved()).labels[0]?.component;
  await clickPalette(page, 'Label');
  await page.getByText('Double-click to write').waitFor();
  await press('Fit to screen');
  const corner = await centreOf(page.locator('.react-flow__resize-control.handle.top.right'));
  await drag(page, corner, { x: corner.x + 80, y: corner.y });
  await expect.poll(async () => (await label()).width).toBeGreaterThan(300);
  await page.getByText('Double-click to write').dblclick();
  await page.getByRole('dialog').getByLabel('Text').fill('A note');
  await press('Apply');
  await component(page, 'A note').waitFor();
  await press('Undo');
  await expect.poll(async () => (await label()).label).toBe('');
});

test("undo refuses to lose someone else's change, and the canvas tells of that change", async () => {
  const { page, server } = app;
  const { saved, names } = await open();
  await server.api('POST', '/runnel-api/users', { name: 'colleague', role: 'editor', password: server.password });
  const start = await centreOf(component(page, 'Make'));
  await drag(page, start, { x: start.x - 40, y: start.y });
  await expect.poll(async () => (await saved()).processors[0].revision.version).toBe(2);

  const { id, revision } = (await saved()).processors[0];
  await server.api(
    'PUT',
    `/nifi-api/processors/${id}`,
    { revision, component: { name: 'Theirs' } },
    await server.logIn('colleague', server.password),
  );
  await page.getByText('colleague has just changed "Theirs".').waitFor();
  app.expectRefusal(409);
  await press('Undo');
  await page.getByText(/has been edited since, by colleague/).waitFor();
  expect(await names()).toContain('Theirs');
});
