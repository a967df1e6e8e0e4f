import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act, component, dropFile } from './canvas';
import { downloaded } from './flows';
import { dialog, field, press, submit } from './forms';
import { startApp } from './harness';

const app = startApp();

test('hello-world.xml is imported, moved into a nested group, and downloaded as a template', async () => {
  const { page, server } = app;
  await app.open();
  await dropFile(page, join(process.env.RUNNEL_CORPUS ?? '', 'tutorials/hello-world.xml'));
  await page.getByLabel('Straight on this canvas').check();
  await press(page, 'Add to canvas');
  await component(page, 'PutFile_demo').and(page.locator('.selected')).waitFor();
  await app.screenshot('hello-world');

  for (const [selected, name] of [
    ['PutFile_demo', 'Inner'],
    ['Inner', 'Outer'],
  ]) {
    await act(page, undefined, 'Select all');
    await act(page, selected, 'Group…');
    await field(page, 'Name').fill(name);
    await submit(page, 'Group');
  }
  await act(page, 'Outer', 'Create template');
  await dialog(page).getByLabel('Name').fill('Nested');
  await page.getByLabel('Download it too').check();
  const file = await downloaded(page, () => press(page, 'Create'));

  const [outer] = (await server.flow(await server.addFlow('Again', file.text()))).processGroups;
  const [inner] = (await server.flow(outer.id)).processGroups;
  const { processors, connections } = await server.flow(inner.id);
  expect([outer, inner].map((group) => group.component.name)).toEqual(['Outer', 'Inner']);
  expect(processors.map((one) => one.component.name).sort()).toEqual([
    'GenerateFlowFile_Demo',
    'PutFile_demo',
    'ReplaceText_Demo',
  ]);
  expect(connections).toHaveLength(2);
});
