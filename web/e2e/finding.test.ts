import { expect, test } from 'vitest';
import { component } from './canvas';
import { button, setRunning } from './flows';
import { startApp } from './harness';

const app = startApp();

test('search puts names before types before settings, and shows the rest on asking', async () => {
  const { page, server } = app;
  const mentions = Array.from({ length: 41 }, (_, i) => ({
    name: `Step ${i}`,
    type: 'UpdateAttribute',
    properties: { a: 'replace' },
  }));
  const processors = [...mentions, { name: 'Typed', type: 'ReplaceText' }, { name: 'To replace', type: 'LogAttribute' }];
  await server.addFlow('Many', `# YAML\n${JSON.stringify({ processors, groups: [{ name: 'Replacements' }] })}`);
  await app.open();
  await page.getByRole('textbox', { name: 'Search the flow' }).fill('replace');
  const more = page.getByRole('option', { name: 'Show 21 more of 41' });
  await more.waitFor();
  const names = await page.locator('[data-combobox-option] > :first-child').allTextContents();
  expect(names.slice(0, 4)).toEqual(['To replace', 'Typed', 'Replacements', 'Step 0']);
  await more.click();
  await page.getByRole('option', { name: 'Step 40' }).click();
  await component(page, 'Step 40').and(page.locator('.selected')).waitFor();
});

test('from afar, a group shows whether it runs, holds something invalid, or has bulletins', async () => {
  const { page, server } = app;
  const id = await server.addFlow(
    'Far',
    `
groups:
  - name: Busy
    processors:
      - {name: Make, type: GenerateFlowFile, schedule: 1 hour}
      - {name: Warn, type: LogMessage, properties: {log-level: error, log-message: oh}, terminate: success}
    connections: [{from: Make, to: Warn}]
  - {name: Broken, processors: [{type: PutFile}]}
  - {name: Idle}`,
  );
  await setRunning(server, id, true);
  await app.open(`/process-groups/${id}`);
  await component(page, 'Busy').waitFor();
  for (let i = 0; i < 4; i++) await button(page, 'Zoom out').click();
  const far = (name: string) => component(page, name).locator('.far');
  await far('Busy').getByRole('img', { name: 'Bulletin: ERROR' }).waitFor();
  await far('Busy').getByRole('img', { name: 'running' }).waitFor();
  await far('Broken').getByRole('img', { name: 'invalid' }).waitFor();
  const colours = ['Busy', 'Broken', 'Idle'].map((name) => far(name).evaluate((box) => getComputedStyle(box).borderColor));
  expect(new Set(await Promise.all(colours)).size).toBe(3);
  await app.screenshot('canvas-far-groups');
});
