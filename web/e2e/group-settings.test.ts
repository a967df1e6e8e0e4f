import { expect, test } from 'vitest';
import { act } from './canvas';
import { choose, configure, dialog, field, markup, openFlow, openTab, press, submit } from './forms';
import { startApp } from './harness';

const app = startApp();

test('a service is made in place, changed under a running processor, disabled with it, and deleted', async () => {
  const { page } = app;
  const flow = await openFlow(
    app,
    'Records',
    `
services: [{name: Writer, type: JsonRecordSetWriter}]
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour}
  - {name: Convert, type: ConvertRecord, terminate: [success, failure]}
connections: [{from: Make, to: Convert}]`,
  );
  const state = async () => (await flow.processor('Convert')).component.state;
  await configure(page, 'Convert');
  await press(page, 'New service for Record Reader');
  await field(page, 'Find a type').fill('csv');
  await field(page, 'Name').fill(markup);
  await app.screenshot('new-service');
  await submit(page, 'Create');
  await press(page, `Enable ${markup}`);
  await choose(page, 'Record Writer', 'Writer');
  await field(page, 'Content').fill('a,b\n1,2');
  await press(page, 'Try it');
  await page.getByRole('article').getByText('[{"a":1,"b":2}]').waitFor();
  await app.screenshot('service-choice');
  await submit(page);

  await page.getByRole('link', { name: 'Services' }).click();
  const row = (name: string) => page.getByRole('row').filter({ hasText: name });
  await press(row('JsonRecordSetWriter'), 'Enable');
  await dialog(page).getByLabel('Also start or enable these').check();
  await submit(page, 'Enable');
  expect(await state()).toBe('RUNNING');
  await app.screenshot('services');

  await press(page, markup);
  await field(page, 'Value Separator').fill(';');
  await app.screenshot('service');
  await openTab(page, 'Users');
  await dialog(page).getByRole('cell', { name: 'Convert', exact: true }).waitFor();
  await submit(page, 'Apply and restart');
  const readerId = (await flow.properties('Convert'))['Record Reader'];
  const reader = await app.server.api('GET', `/nifi-api/controller-services/${readerId}`);
  expect(reader.component).toMatchObject({ state: 'ENABLED', properties: { 'Value Separator': ';' } });
  expect(await state()).toBe('RUNNING');

  await press(row(markup), 'Disable');
  await app.screenshot('disable-service');
  await submit(page, 'Stop them and disable');
  expect(await state()).toBe('STOPPED');
  await press(page, `Delete ${markup}`);
  await submit(page, 'Delete');
  await row(markup).waitFor({ state: 'hidden' });
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test('variables, and parameters that are inherited, overridden or sensitive, reach a processor', async () => {
  const { page } = app;
  const flow = await openFlow(
    app,
    'Places',
    `
processors:
  - {name: Make, type: GenerateFlowFile, terminate: success, properties: {Custom Text: "#{city} #{country} \${constructor}"}}
  - {name: Call, type: InvokeHTTP}`,
  );
  async function add(noun: string, name: string, value: string) {
    await field(page, `New ${noun}`).fill(name);
    await press(page, `Add ${noun}`);
    await page.keyboard.type(value);
  }
  await page.getByRole('link', { name: 'Parameters' }).click();
  await page.getByText('No parameter contexts').waitFor();
  await app.screenshot('contexts-empty');
  await press(page, 'New context');
  await field(page, 'Name').fill('Shared');
  await submit(page, 'Create');
  await add('parameter', 'city', 'Oslo');
  await add('parameter', 'country', 'Norway');
  await dialog(page).getByLabel('Sensitive').check();
  await add('parameter', 'key', 'hunter2');
  await submit(page);

  await page.getByRole('link', { name: 'Canvas' }).click();
  await act(page, undefined, 'Configure');
  await press(page, 'New context');
  await field(page, 'Name').fill(markup);
  await submit(page, 'Create');
  await choose(page, 'Inherits from', 'Shared');
  await field(page, 'Description').click();
  await submit(page);
  await app.screenshot('group');
  await submit(page);
  await act(page, undefined, 'Variables');
  await add('variable', 'constructor', markup);
  await app.screenshot('variables');
  await submit(page);
  await act(page, undefined, 'Parameters');
  await press(page, 'Override city');
  await page.keyboard.type('Bergen');
  await app.screenshot('context');
  await submit(page);

  await configure(page, 'Make');
  await expect
    .poll(() => page.getByRole('status', { name: 'Result of Custom Text' }).textContent())
    .toBe(`Bergen Norway ${markup}`);
  await submit(page, 'Cancel');
  await configure(page, 'Call');
  await press(page, 'More for Request Password');
  await page.getByRole('menuitem', { name: 'key' }).click();
  await submit(page);
  expect((await flow.properties('Call'))['Request Password']).toBe('#{key}');
  await page.getByRole('link', { name: 'Parameters' }).click();
  await page.getByRole('button', { name: markup, exact: true }).waitFor();
  await app.screenshot('contexts');
  expect(await page.content()).not.toMatch(/hunter2|<img src="?x"? onerror="/);
});

test('a connection, a port and a label are configured', async () => {
  const { page, server } = app;
  const { groupId } = await openFlow(
    app,
    'Parts',
    `
inputs: [{name: In}]
labels: [{text: Note, meta: {at: [900, 0]}}]
processors: [{name: Change, type: ReplaceText}, {name: End, type: LogAttribute}]
connections: [{from: In, to: Change}, {name: Onward, from: Change, to: End}]`,
  );
  await act(page, 'Onward', 'Configure');
  await dialog(page).getByLabel('failure').check();
  await field(page, 'Back pressure at count').fill('50');
  await field(page, 'Expiration').fill('5 min');
  await choose(page, 'Prioritizers', 'Newest FlowFile first');
  await field(page, 'Name').click();
  await app.screenshot('connection');
  await submit(page);
  await configure(page, 'In');
  await field(page, 'Name').fill('Orders');
  await app.screenshot('port');
  await submit(page);
  await configure(page, 'Note');
  await field(page, 'Text').fill(markup);
  await choose(page, 'Size', '24px');
  await app.screenshot('label');
  await submit(page);

  const { connections, inputPorts, labels } = await server.flow(groupId);
  expect(connections.map((entity: { component: object }) => entity.component)).toContainEqual(
    expect.objectContaining({
      selectedRelationships: ['failure', 'success'],
      backPressureObjectThreshold: 50,
      flowFileExpiration: '5 min',
      prioritizers: ['org.apache.nifi.prioritizer.NewestFlowFileFirstPrioritizer'],
    }),
  );
  expect(inputPorts[0].component.name).toBe('Orders');
  expect(labels[0].component).toMatchObject({ label: markup, style: { 'font-size': '24px' } });
});
