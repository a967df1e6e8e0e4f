import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dropFile } from './canvas';
import { choose, configure, dialog, field, markup, openFlow, openTab, press, submit } from './forms';
import { startApp } from './harness';
import { repository } from './server';

process.env.RUNNEL_GREETING = 'Hello';
const app = startApp(['--grant', 'env:RUNNEL_GREETING']);

test('a plugin is dropped on the canvas, granted, used, upgraded, rolled back and deleted', async () => {
  const { page, server } = app;
  const module = join(server.dir, 'greeter.wasm');
  execFileSync('go', ['build', '-buildvcs=false', '-buildmode=c-shared', '-o', module, './web/e2e/testdata/greeter'], {
    cwd: repository,
    env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' },
  });
  const flow = await openFlow(
    app,
    'Greetings',
    `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {who: Ada}}
  - {name: Welcome, type: Greet, terminate: failure}
  - {name: End, type: LogAttribute}
connections: [{from: Make, to: Welcome}, {from: Welcome, to: End}]`,
  );
  const version = async () => (await flow.processor('Welcome')).component.bundle.version;
  await flow.setState('Make', 'RUN_ONCE');
  await dropFile(page, module);
  await app.screenshot('plugin-upload');
  await submit(page, 'Upload');
  await dialog(page).getByText(`Greets ${markup}`).waitFor();
  expect(await dialog(page).getByLabel('env:RUNNEL_GREETING').isChecked()).toBe(false);
  await dialog(page).getByLabel('env:RUNNEL_GREETING').check();
  await app.screenshot('plugin-review');
  await submit(page);

  await configure(page, 'Welcome');
  await dialog(page).getByText(`Whom to greet ${markup}`).waitFor();
  await field(page, 'Who').fill('nobody');
  await press(page, 'Try it');
  await page.getByRole('article', { name: 'Output to failure' }).waitFor();
  await app.screenshot('plugin-trap');
  await field(page, 'Who').fill('${who}');
  await press(page, 'Try it');
  await page.getByRole('article', { name: 'Output to success' }).getByText('Hello, Ada').waitFor();
  await openTab(page, 'Help');
  await dialog(page).getByText(`Greets ${markup}`).waitFor();
  expect(await page.locator('img[src=x]').count()).toBe(0);
  await submit(page);
  await flow.setState('Welcome', 'RUNNING');
  await expect.poll(() => flow.queued('Welcome')).toBe(1);

  await page.getByRole('link', { name: 'Plugins' }).click();
  const row = (name: string) => page.getByRole('row').filter({ hasText: name });
  await row('1.0.0').getByRole('cell', { name: '1', exact: true }).waitFor();
  await page.locator('input[type=file]').setInputFiles(module);
  await field(page, 'Version').fill('2.0.0');
  await submit(page, 'Upload');
  await dialog(page).getByLabel('Move 1 processor to this version').check();
  await submit(page);
  expect(await version()).toBe('2.0.0');
  await row('2.0.0').getByText('1 processor').waitFor();
  await app.screenshot('plugins');
  await press(row('1.0.0'), 'Roll back');
  await expect.poll(version).toBe('1.0.0');
  await press(row('2.0.0'), 'Upgrade');
  await expect.poll(version).toBe('2.0.0');

  await page.getByRole('link', { name: 'Canvas' }).click();
  await configure(page, 'Welcome');
  await openTab(page, 'Settings');
  await choose(page, 'Plugin version', '1.0.0');
  await submit(page);
  expect((await flow.processor('Welcome')).component).toMatchObject({ state: 'RUNNING', bundle: { version: '1.0.0' } });
  await page.getByRole('link', { name: 'Plugins' }).click();
  await press(page, 'Delete greeter 2.0.0');
  await submit(page, 'Delete');
  await row('2.0.0').waitFor({ state: 'hidden' });
});

test('a file that is no module is refused with the reason', async () => {
  const file = join(app.server.dir, 'notes.wasm');
  writeFileSync(file, 'not a module');
  app.expectRefusal(400);
  await app.open('/plugins');
  await app.page.locator('input[type=file]').setInputFiles(file);
  await press(dialog(app.page), 'Upload');
  await dialog(app.page).getByText('The module is refused').waitFor();
});
