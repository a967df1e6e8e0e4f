import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act } from './canvas';
import { choose, configure, dialog, field, markup, openFlow, openTab, press, submit } from './forms';
import { startApp } from './harness';

const app = startApp();

const line = `
variables: {unit: kg}
parameters: {city: Oslo}
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: "hello\\r\\nworld", weight: "41"}}
  - {name: Change, type: ReplaceText, terminate: failure}
  - {name: Tag, type: UpdateAttribute, terminate: [success, set state fail], properties: {Store State: Store state locally, Stateful Variables Initial Value: "0", seen: "yes"}}
  - {name: Call, type: InvokeHTTP, properties: {HTTP URL: "http://127.0.0.1:9", Request Username: ada, Request Password: hunter2-saved}}
  - {name: Put, type: PutFile}
connections: [{from: Make, to: Change}, {from: Change, to: Tag}]`;

const validity = () => dialog(app.page).getByRole('status', { name: 'Validity' }).textContent();
const resultOf = (name: string) => app.page.getByRole('status', { name: `Result of ${name}` }).textContent();

test('an expression is completed, marked where it is wrong, and evaluated and tried on the queued FlowFile', async () => {
  const { page } = app;
  const flow = await openFlow(app, 'Expressions', line);
  await configure(page, 'Change');
  await field(page, 'Attributes').waitFor();
  await flow.setState('Make', 'RUN_ONCE');
  await expect.poll(() => flow.queued('Make')).toBe(1);
  await press(page, 'Look in the queue again');
  await dialog(page).getByText('weight').waitFor();
  await field(page, 'Replacement Value').fill('');
  const take = (name: RegExp) => page.getByRole('option', { name }).first().click({ delay: 80 });

  await page.keyboard.press('Control+Space');
  await take(/an expression/);
  await take(/^weight/);
  await page.keyboard.type(':plu');
  await page.getByText('Adds the number.').waitFor();
  await app.screenshot('completion');
  await take(/^plus\(/);
  await page.keyboard.type('1');
  await page.keyboard.press('End');
  await page.keyboard.type(' ${unit} ');
  await page.keyboard.press('Alt+/');
  await take(/a parameter/);
  await take(/^city/);
  expect(await field(page, 'Replacement Value').textContent()).toBe('${weight:plus(1)} ${unit} #{city}');
  await expect.poll(() => resultOf('Replacement Value')).toBe('42 kg Oslo');

  await page.keyboard.type(' ${a:toUper');
  await page.getByRole('option', { name: /toUpper/ }).waitFor();
  await page.keyboard.press('Escape');
  await page.keyboard.type('()}');
  await expect.poll(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['toUper']);
  await expect.poll(validity).toMatch(/Replacement Value/);
  await app.screenshot('expression-error');

  await page.keyboard.press('Control+a');
  await page.keyboard.type('${over}');
  expect(await field(page, 'Replacement Value').textContent()).toBe('${over}');
  await field(page, 'Replacement Value').fill(`${markup} \${weight}`);
  await choose(page, 'Evaluation Mode', 'Entire text');
  await press(page, 'Try it');
  await page.getByRole('article', { name: 'Output to success' }).getByText(`${markup} 41`).waitFor();
  await expect.poll(() => resultOf('Replacement Value')).toBe(`${markup} 41`);
  await app.screenshot('processor');
  expect((await flow.properties('Change'))['Replacement Value']).toBe('$1');
  await page.keyboard.press('Control+Enter');
  await expect
    .poll(() => flow.properties('Change'))
    .toMatchObject({ 'Replacement Value': `${markup} \${weight}`, 'Evaluation Mode': 'Entire text' });
  expect(await flow.queued('Make')).toBe(1);
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test('a form follows dependencies, keeps a secret that is left alone, and sets relationships and scheduling', async () => {
  const { page } = app;
  const flow = await openFlow(app, 'Settings', line);
  await configure(page, 'Call');
  expect(await dialog(page).getByLabel('Request Password', { exact: true }).inputValue()).toBe('');
  await dialog(page).getByRole('combobox', { name: 'Response Cookie Strategy' }).waitFor();
  const cacheSize = field(page, 'Response Cache Size');
  expect(await cacheSize.count()).toBe(0);
  await choose(page, 'Response Cache Enabled', 'true');
  await cacheSize.waitFor();
  await app.screenshot('long-form');
  await field(page, 'New property').fill('X-Key');
  await dialog(page).getByLabel('Sensitive').check();
  await press(page, 'Add property');
  await page.keyboard.type('hunter2-typed');

  await openTab(page, 'Relationships');
  await expect.poll(validity).toMatch(/Failure/);
  for (const box of await dialog(page)
    .getByRole('checkbox', { name: /^Terminate/ })
    .all())
    await box.check();
  await dialog(page).getByLabel('Retry Retry').check();
  await field(page, 'Retries').fill('3');
  await expect.poll(validity).toMatch(/^Valid/);
  await app.screenshot('relationships');
  await openTab(page, 'Scheduling');
  await dialog(page).getByText('Cron').click();
  await field(page, 'Run schedule').fill('at six');
  app.expectRefusal(400);
  await press(page, 'Apply');
  await dialog(page).getByText('Scheduling period is not valid').waitFor();
  await app.screenshot('scheduling');
  await field(page, 'Run schedule').fill('0 30 6 * * ?');
  await openTab(page, 'Settings');
  await field(page, 'Name').fill(markup);
  await app.screenshot('settings');
  const request = page.waitForRequest((sent) => sent.method() === 'PUT');
  await submit(page);
  expect((await request).postData()).not.toMatch(/Request Password|\*{8}/);
  expect((await flow.processor(markup)).component).toMatchObject({
    validationStatus: 'VALID',
    config: {
      properties: { 'Response Cache Enabled': 'true', 'Request Password': '********', 'X-Key': '********' },
      schedulingPeriod: '0 30 6 * * ?',
      retriedRelationships: ['Retry'],
      retryCount: 3,
    },
  });
  await act(page, markup, 'Help');
  await dialog(page).getByRole('heading', { name: 'Relationships' }).waitFor();
  await app.screenshot('help');
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test("edits outlast another's change, and restart a processor that runs", async () => {
  const { page, server } = app;
  const flow = await openFlow(app, 'Conflict', line);
  await flow.setState('Make', 'RUNNING');
  await configure(page, 'Make');
  await field(page, 'Custom Text').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('!');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Escape');
  await dialog(page).getByText('Discard your edits?').waitFor();
  await page.keyboard.press('Escape');
  await page.getByText('Discard your edits?').waitFor({ state: 'hidden' });

  const { id, revision } = await flow.processor('Make');
  await server.api('PUT', `/nifi-api/processors/${id}`, { revision, component: { config: { comments: 'theirs' } } });
  await dialog(page).getByText('They changed comments.').waitFor();
  await app.screenshot('conflict');

  // This change comes between the form's last look and its own request.
  await page.route(
    '**/run-status',
    async (route) => {
      const { revision } = await flow.processor('Make');
      await server.api('PUT', `/nifi-api/processors/${id}`, { revision, component: { config: { comments: 'theirs again' } } });
      await route.continue();
    },
    { times: 1 },
  );
  app.expectRefusal(400);
  await press(page, 'Apply and restart');
  await dialog(page).getByText('Someone else changed this just now').waitFor();
  await openTab(page, 'Settings');
  await expect.poll(() => field(page, 'Comments').inputValue()).toBe('theirs again');
  await submit(page, 'Apply and restart');
  expect((await flow.processor('Make')).component).toMatchObject({
    state: 'RUNNING',
    config: { comments: 'theirs again', properties: { 'Custom Text': 'hello\r\nworld!' } },
  });
});

test("UpdateAttribute's rules are written, tried and read back, and its state is cleared", async () => {
  const { page } = app;
  const flow = await openFlow(app, 'Rules', line);
  for (const name of ['Make', 'Change', 'Tag']) await flow.setState(name, 'RUNNING');
  await act(page, 'Tag', 'View state');
  await dialog(page).getByRole('cell', { name: 'seen' }).waitFor();
  await app.screenshot('state');
  await press(dialog(page), 'Stop');
  await press(page, 'Clear state');
  await submit(page, 'Clear');
  await dialog(page).getByText('No state').waitFor();

  await openTab(page, 'Rules');
  await press(page, 'Add rule');
  await field(page, 'Rule name').fill(`Heavy & ${markup}`);
  await field(page, 'Condition 1').fill('${weight:gt(40)}');
  await field(page, 'Attribute 1').fill('class');
  await field(page, 'Value 1').fill('<heavy> ${unit}');
  await field(page, 'Attributes').fill('weight=41');
  await expect.poll(() => resultOf('Condition 1')).toBe('true');
  await press(page, 'Try it');
  await page.getByRole('article').getByText('<heavy> kg').waitFor();
  await app.screenshot('rules');
  await press(page, 'Copy rule');
  await field(page, 'Value 1').last().fill('copied');
  await dialog(page).getByRole('button', { name: 'Move up' }).last().click();
  await submit(page);
  await configure(page, 'Tag');
  await openTab(page, 'Rules');
  expect(await field(page, 'Rule name').last().inputValue()).toBe(`Heavy & ${markup}`);
  expect(await field(page, 'Value 1').allTextContents()).toEqual(['copied', '<heavy> ${unit}']);
});

test('a trial that would write a file asks first', async () => {
  const { page, server } = app;
  const file = join(server.dir, 'out', 'sample.txt');
  await openFlow(app, 'Effects', line);
  await configure(page, 'Put');
  await field(page, 'Directory').fill(join(server.dir, 'out'));
  await field(page, 'Content').fill('for real');
  await press(page, 'Try it');
  await page.getByText('This processor acts outside the flow').waitFor();
  await app.screenshot('consent');
  expect(existsSync(file)).toBe(false);
  await press(page, 'Run it for real');
  await page.getByRole('article', { name: 'Output to success' }).waitFor();
  expect(readFileSync(file, 'utf8')).toBe('for real');
});
