import { expect, test } from 'vitest';
import { act, clickPalette } from './canvas';
import { button, expectInert, idsIn, markup } from './flows';
import { startApp } from './harness';

const app = startApp();

const groupOf = (id: string) => app.server.api('GET', `/nifi-api/process-groups/${id}`);
const differences = () => app.page.getByRole('list', { name: 'Differences' }).innerText();

test('a group is committed, reverted, changed to another version, imported and let go', async () => {
  const { page, server } = app;
  const groupId = await server.addFlow(
    'Greeter',
    'processors: [{name: Make, type: GenerateFlowFile, properties: {Custom Text: one}}]',
  );
  const make = `/nifi-api/processors/${(await idsIn(server, groupId)).Make}`;
  const text = async () => (await server.api('GET', make)).component.config.properties['Custom Text'];
  const comesTo = async (state?: string) => {
    await expect.poll(async () => (await groupOf(groupId)).versionedFlowState).toBe(state);
    await app.open();
  };
  async function edit(to: string) {
    await server.api('PUT', make, {
      revision: (await server.api('GET', make)).revision,
      component: { config: { properties: { 'Custom Text': to } } },
    });
    await app.open();
  }

  await app.open();
  await act(page, 'Greeter', 'Start version control');
  await page.getByLabel('Description').fill('Says a word.');
  await page.getByLabel('Comment').fill('First');
  await app.screenshot('version-start');
  await button(page, 'Start').click();
  await comesTo('UP_TO_DATE');

  await edit('<b>two</b>');
  await act(page, 'Greeter', 'Commit local changes');
  expect(await differences()).toContain('from "one" to "<b>two</b>"');
  await page.getByLabel('Comment').fill(markup);
  await app.screenshot('version-commit');
  await button(page, 'Commit').click();
  await comesTo('UP_TO_DATE');

  await edit('three');
  await act(page, 'Greeter', 'Revert local changes');
  expect(await differences()).toContain('to "three"');
  await button(page, 'Revert').click();
  await comesTo('UP_TO_DATE');
  expect(await text()).toBe('<b>two</b>');

  await act(page, 'Greeter', 'Versions');
  await page.getByRole('cell', { name: 'First' }).click();
  await expect.poll(differences).toContain('from "<b>two</b>" to "one"');
  await expectInert(page);
  await app.screenshot('version-change');
  await button(page, 'Change version').click();
  await comesTo('STALE');
  expect(await text()).toBe('one');

  await edit('four');
  await act(page, 'Greeter', 'Commit local changes');
  expect(await button(page, 'Commit').isDisabled()).toBe(true);
  await page.getByLabel('Commit anyway').check();
  await app.screenshot('version-force');
  await button(page, 'Commit').click();
  await comesTo('UP_TO_DATE');

  await act(page, 'Greeter', 'Stop version control');
  await button(page.getByRole('dialog'), 'Stop').click();
  await comesTo(undefined);
  await clickPalette(page, 'Registry');
  await page.getByRole('cell', { name: 'First' }).click();
  await app.screenshot('version-import');
  await button(page.getByRole('dialog'), 'Import').click();
  await page.getByText('What Greeter needs').waitFor();
  const imported = (await server.flow('root')).processGroups.find(({ id }) => id !== groupId);
  expect(imported.versionedFlowState).toBe('STALE');
  expect((await server.flow(imported.id)).processors[0].component.config.properties['Custom Text']).toBe('one');

  await app.open('/registries');
  await expect.poll(differences).toContain('to "four"');
  await app.screenshot('registries');
});

test('a bucket is made, and a registry is added, edited and removed', async () => {
  const { page, server } = app;
  const registries = async () =>
    (await server.api('GET', '/nifi-api/flow/registries')).registries.map(({ component }) => component);
  await app.open('/registries');
  await button(page, 'New bucket').click();
  await page.getByLabel('Name').fill('team');
  await button(page, 'Save').click();
  await expect.poll(() => page.getByRole('combobox', { name: 'Bucket' }).inputValue()).toBe('team');
  await page.getByText('This bucket has no flows').waitFor();

  await button(page, 'Add registry').click();
  await page.getByRole('textbox', { name: /^Name/ }).fill('Second');
  await page.getByLabel('Repository Path').fill('second');
  await page.getByLabel('Password or access token').fill('hunter2');
  await app.screenshot('registry-add');
  await button(page, 'Save').click();
  await page.getByRole('combobox', { name: 'Registry' }).selectOption('Second');
  await button(page, 'Edit registry').click();
  await page.getByRole('textbox', { name: /^Name/ }).fill('Renamed');
  await button(page, 'Save').click();
  await expect
    .poll(async () => (await registries())[1])
    .toMatchObject({ name: 'Renamed', properties: { 'Repository Path': 'second', Password: '********' } });

  await button(page, 'Remove registry').click();
  await button(page, 'Remove').click();
  await expect.poll(async () => (await registries()).map(({ name }) => name)).toEqual(['Local']);
  await expect
    .poll(() => page.getByRole('combobox', { name: 'Bucket' }).getByRole('option').allTextContents())
    .toEqual(['default', 'team']);
});
