import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act, clickPalette, component, dropFile } from './canvas';
import { button, idsIn, setRunning } from './flows';
import { startApp } from './harness';

const app = startApp();

async function open(flow: string, first: string) {
  const id = await app.server.addFlow('Outer', flow);
  await app.open(`/process-groups/${id}`);
  await component(app.page, first).waitFor();
  return id;
}

async function nameGroup(name: string) {
  await app.page.getByRole('dialog').getByLabel('Name').fill(name);
  await app.page.keyboard.press('Enter');
}

/** Waits until so many components are selected, wholly in view, and within bounds that hold no other. */
async function expectLanded(count: number) {
  const faults = () =>
    app.page.getByTestId('canvas').evaluate((canvas) => {
      const rects = (selector: string) => [...canvas.querySelectorAll(selector)].map((one) => one.getBoundingClientRect());
      const [chosen, frame] = [rects('[data-component].selected'), canvas.getBoundingClientRect()];
      const [left, top] = [Math.min(...chosen.map((one) => one.left)), Math.min(...chosen.map((one) => one.top))];
      const [right, bottom] = [Math.max(...chosen.map((one) => one.right)), Math.max(...chosen.map((one) => one.bottom))];
      return {
        selected: chosen.length,
        inView: left >= frame.left && top >= frame.top && right <= frame.right && bottom <= frame.bottom,
        among: rects('[data-component]:not(.selected)').filter(
          (one) => one.left < right && left < one.right && one.top < bottom && top < one.bottom,
        ).length,
      };
    });
  await expect.poll(faults, { timeout: 15_000 }).toEqual({ selected: count, inView: true, among: 0 });
}

const greeting = `
parameters: {word: hello}
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: "#{word}"}, terminate: success}`;

test("a new group has its parent's parameter context", async () => {
  const { page, server } = app;
  const id = await open(greeting, 'Make');
  await setRunning(server, id, true);
  await page.getByRole('group', { name: 'Processor, Make, running' }).waitFor();
  await act(page, 'Make', 'Group…');
  await nameGroup('Around');
  await component(page, 'Around').waitFor();
  await clickPalette(page, 'Group');
  await nameGroup('Beside');
  await component(page, 'Beside').waitFor();
  const context = (await server.api('GET', `/nifi-api/process-groups/${id}`)).parameterContext.id;
  expect((await server.flow(id)).processGroups.map((one) => [one.parameterContext?.id, one.runningCount])).toEqual([
    [context, 1],
    [context, 0],
  ]);
});

test('a grouping that is refused leaves no group and nothing to undo', async () => {
  const { page, server } = app;
  const id = await open(
    `
groups:
  - {name: Inner, inputs: [{name: In}]}
processors: [{name: Make, type: GenerateFlowFile}]
connections: [{from: Make, to: Inner/In}]`,
    'Inner',
  );
  await component(page, 'Inner').dblclick();
  await act(page, 'In', 'Group…');
  app.expectRefusal(400);
  await nameGroup('Deeper');
  await page.getByRole('dialog').getByRole('alert').waitFor();
  expect((await server.flow((await server.flow(id)).processGroups[0].id)).processGroups).toEqual([]);
  expect(await button(page, 'Undo').isDisabled()).toBe(true);
});

test('a step that can no longer be undone is skipped, and the one before it is undone', async () => {
  const { page, server } = app;
  const id = await open(greeting, 'Make');
  await clickPalette(page, 'Funnel');
  await page.getByRole('group', { name: 'Funnel', exact: true }).waitFor();
  await clickPalette(page, 'Label');
  await page.getByText('Double-click to write').waitFor();
  const [label] = (await server.flow(id)).labels;
  await server.api('DELETE', `/nifi-api/labels/${label.id}?version=${label.revision.version}`);
  app.expectRefusal(409);
  await button(page, 'Undo').click();
  await page.getByText(/has been removed since/).waitFor();
  await button(page, 'Skip this step').click();
  await button(page, 'Undo').click();
  await page.getByRole('group', { name: 'Funnel', exact: true }).waitFor({ state: 'detached' });
  expect((await server.flow(id)).funnels).toEqual([]);
});

const chain = (prefix: string) => ({
  processors: [1, 2, 3, 4].map((n) => ({ name: `${prefix}${n}`, type: 'UpdateAttribute' })),
  connections: [1, 2, 3].map((n) => ({ from: `${prefix}${n}`, to: `${prefix}${n + 1}` })),
});
const yamlOf = (flow: object) => `# YAML\n${JSON.stringify(flow)}`;

test('imports land selected, in view and clear of the rest, and one undo takes one away', async () => {
  const { page, server } = app;
  const id = await server.addFlow('Outer', 'groups: []');
  const label = { label: 'Notes', position: { x: 0, y: 0 }, width: 900, height: 500 };
  await server.api('POST', `/nifi-api/process-groups/${id}/labels`, { revision: { version: 0 }, component: label });
  await app.open(`/process-groups/${id}`);
  await component(page, 'Notes').waitFor();
  const file = join(server.dir, 'chain.yaml');
  writeFileSync(file, yamlOf(chain('Step')));
  for (const [where, count] of [
    ['As a new group', 1],
    ['Straight on this canvas', 7],
  ] as const) {
    await dropFile(page, file);
    await page.getByLabel(where).check();
    await button(page, 'Add to canvas').click();
    await button(page, 'Done').click();
    await expectLanded(count);
  }
  await button(page, 'Undo').click();
  await component(page, 'Step1').waitFor({ state: 'detached' });
  expect((await server.flow(id)).processGroups).toHaveLength(1);
});

test('what is moved, or cut and pasted, keeps its ids and lands clear of the flow that is there', async () => {
  const { page, server } = app;
  const id = await open(yamlOf({ ...chain('Old'), groups: [{ name: 'Inner', ...chain('New') }] }), 'Inner');
  const inner = (await server.flow(id)).processGroups[0].id;
  const ids = await idsIn(server, inner);
  await component(page, 'Inner').dblclick();
  await component(page, 'New1').waitFor();
  await act(page, undefined, 'Select all');
  await act(page, 'New1', 'Move to…');
  await page.getByRole('option', { name: 'Outer' }).click();
  await button(page, 'Move').click();
  await component(page, 'Old1').waitFor({ state: 'attached' });
  await expectLanded(7);

  await page.keyboard.press('Control+X');
  await page.getByText('Paste to move 7 components.').waitFor();
  await page.evaluate((route) => (location.hash = route), `/process-groups/${inner}`);
  await page.getByText('This group is empty').waitFor();
  await act(page, undefined, 'Paste');
  await expectLanded(7);
  expect(await idsIn(server, inner)).toEqual(ids);
  expect((await server.flow(id)).processors).toHaveLength(4);
});
