import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { act, clickPalette, component, dropFile } from './canvas';
import { button, downloaded, expectInert, markup } from './flows';
import { startApp } from './harness';

const app = startApp();

function fileOf(name: string, content: string | Buffer) {
  const path = join(app.server.dir, name);
  writeFileSync(path, content);
  return path;
}

const needy = `
name: Orders
variables: {region: north}
services:
  - {name: Requests, type: StandardHttpContextMap}
  - {name: Keys, type: PEMEncodedSSLContextProvider}
processors:
  - {name: Listen, type: HandleHttpRequest, properties: {HTTP Context Map: Requests}}
  - {name: ${JSON.stringify(markup)}, type: com.example.nifi.EnrichOrder}
  - {name: Sign, type: UpdateAttribute}
  - {name: Store, type: PutFile, terminate: [success, failure]}
connections:
  - {from: Listen, to: ${JSON.stringify(markup)}}
  - {from: ${JSON.stringify(markup)}, to: Sign}
  - {from: Sign, to: Store}
`;

test('a dropped flow tells what it needs before and after it is added', async () => {
  const { page, server } = app;
  const section = (name: string) => page.getByRole('region', { name }).innerText();
  await app.open();
  await dropFile(page, fileOf('orders.yaml.gz', gzipSync('\ufeff' + needy.replaceAll('\n', '\r\n'))));
  expect((await section('Missing types')).replaceAll('\u200b', '')).toContain(`com.example.nifi.EnrichOrder\t\n${markup}`);
  expect(await section('Secrets to set')).toContain('"Private Key": is required');
  expect(await section('Settings to fill in')).toContain('"Directory": is required');
  expect(await page.getByLabel('Straight on this canvas').isDisabled()).toBe(true);
  expect((await server.flow('root')).processGroups).toEqual([]);
  await expectInert(page);
  await app.screenshot('import');

  await button(page, 'Add to canvas').click();
  await page.getByText('What Orders needs').waitFor();
  await button(page, 'Enable 1 service').waitFor();
  await app.screenshot('needs');
  await button(page, 'Enable 1 service').click();
  await page.getByText('Services to enable').waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'Store' }).click();
  await component(page, 'Sign').waitFor();

  await app.open();
  const definition = await downloaded(page, () => act(page, 'Orders', 'Download flow definition'));
  expect([definition.name, JSON.parse(definition.text()).flowContents.processors.length]).toEqual(['Orders.json', 4]);
});

test('a picked file that is no flow is refused with its cause', async () => {
  const { page } = app;
  app.expectRefusal(400);
  await app.open();
  await clickPalette(page, 'Import');
  await app.screenshot('import-pick');
  await page.getByRole('dialog').locator('input[type=file]').setInputFiles(fileOf('broken.xml', '<template>\n<snippet>'));
  expect(await page.getByRole('dialog').getByRole('alert').innerText()).toMatch(/cannot be read: line 2/);
});

test('a template is made, downloaded, deleted, uploaded and added', async () => {
  const { page, server } = app;
  const groupId = await server.addFlow(
    'Pair',
    'processors: [{type: GenerateFlowFile}, {type: LogAttribute, terminate: success}]\nconnections: [{from: GenerateFlowFile, to: LogAttribute}]',
  );
  await app.open(`/process-groups/${groupId}`);
  await act(page, undefined, 'Create template');
  await page.getByLabel('Name').fill(markup);
  await page.getByLabel('Description').fill('Makes a FlowFile, and logs it.');
  await app.screenshot('template-create');
  await button(page, 'Create').click();
  await page.getByText('Created the template').waitFor();

  await page.getByRole('link', { name: 'Templates' }).click();
  const file = await downloaded(page, () => button(page, 'Download').click());
  await expectInert(page);
  await app.screenshot('templates');
  await button(page, 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await page.getByText('There are no templates yet').waitFor();
  await page.locator('input[type=file]').setInputFiles(file.path);
  await page.getByRole('cell', { name: markup }).waitFor();

  await page.getByRole('link', { name: 'Canvas', exact: true }).click();
  await clickPalette(page, 'Template');
  await page.getByText('It needs nothing more').waitFor();
  await app.screenshot('template-add');
  await button(page, 'Add to canvas').click();
  await page.getByText('It is ready to start.').waitFor();
  const { processors, connections } = await server.flow(groupId);
  expect([processors.length, connections.length]).toEqual([4, 2]);
});
