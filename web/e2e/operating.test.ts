import { expect, test } from 'vitest';
import { act, centreOf, component, drag } from './canvas';
import { startApp } from './harness';

const app = startApp();

const filling = `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 50 millis}
  - {name: Drop, type: UpdateAttribute, terminate: success}
connections:
  - {from: Make, to: Drop, maxCount: 20}
`;

async function open(flow: string, token?: string) {
  const id = await app.server.addFlow('Operated', flow);
  await app.open(`/process-groups/${id}`, token);
  return id;
}

const node = (label: string) => app.page.getByRole('group', { name: label, exact: true });

test('a queue fills to back pressure, and then flows at a rate', async () => {
  const { page } = app;
  await open(filling);
  await act(page, 'Drop', 'Disable');
  await node('Processor, Drop, disabled').waitFor();
  await act(page, 'Make', 'Run once');
  await page.getByText('1 queued').waitFor();
  await page.getByRole('toolbar', { name: 'Selection' }).getByRole('button', { name: 'Start' }).click();
  await page.getByText('Back pressure', { exact: true }).waitFor();
  expect(await page.getByRole('meter').getAttribute('aria-valuenow')).toBe('100');
  await app.screenshot('canvas-back-pressure');

  await act(page, 'Drop', 'Enable');
  await act(page, 'Drop', 'Start');
  await expect.poll(() => component(page, 'success').textContent()).toMatch(/queued[\d.]+\/s/);
  await act(page, undefined, 'Stop');
  await page.getByTitle('2 stopped').waitFor();
});

test('a bulletin shows on its processor and on the group around it, and markup stays text', async () => {
  const { page, server } = app;
  const markup = '<img src=x onerror=alert(1)><b>bold</b>';
  const id = await server.addFlow(
    markup,
    `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour}
  - {name: "${markup}!", type: LogMessage, properties: {Log Level: error, Log Message: "${markup}"}, terminate: success}
connections:
  - {from: Make, to: "${markup}!", name: "${markup}?"}
`,
  );
  await server.api('POST', `/nifi-api/process-groups/${id}/labels`, {
    revision: { version: 0 },
    component: { label: `${markup}.`, position: { x: 400, y: 0 }, style: { 'background-color': 'url(http://127.0.0.1:1/)' } },
  });
  await server.api('PUT', `/nifi-api/flow/process-groups/${id}`, { state: 'RUNNING' });
  await app.open(`/process-groups/root/${id}`);
  await component(page, markup).getByLabel('Bulletin: ERROR').waitFor();
  await page.keyboard.press('Enter');
  await component(page, `${markup}!`).click();
  await expect.poll(() => page.getByRole('list', { name: 'Problems' }).textContent()).toContain(markup);
  for (const text of [`${markup}?`, `${markup}.`]) expect(await component(page, text).count()).toBe(1);
  await page.getByRole('textbox', { name: 'Search the flow' }).fill('onerror');
  await page
    .getByRole('option', { name: `${markup}!` })
    .first()
    .waitFor();
  await app.screenshot('canvas-markup');
  expect(await page.locator('img[src=x], b:text-is("bold")').count()).toBe(0);
});

test('starting a group passes over what is invalid, whose reason is on its card', async () => {
  const { page } = app;
  await open(filling.replace(', terminate: success', ''));
  await act(page, undefined, 'Start');
  await page.getByText('1 invalid component did not start.').waitFor();
  await node('Processor, Make, running').waitFor();
  expect(await node('Processor, Drop, invalid').textContent()).toMatch(/success/);
  await act(page, undefined, 'Stop');
});

test('a run that does not end is terminated', async () => {
  const { page } = app;
  await open(
    'processors: [{name: Slow, type: ExecuteProcess, properties: {Command: sleep, Command Arguments: 60}, terminate: success}]',
  );
  await act(page, 'Slow', 'Run once');
  const atWork = page.getByText('1 at work');
  await atWork.waitFor();
  await act(page, 'Slow', 'Terminate');
  await page.getByRole('dialog').getByRole('button', { name: 'Terminate' }).click();
  await expect.poll(() => atWork.count()).toBe(0);
});

test("a group's box shows whether it differs from its version", async () => {
  const { page, server } = app;
  const id = await server.addFlow('Versioned', filling);
  await app.open(`/process-groups/root/${id}`);
  await act(page, 'Versioned', 'Start version control');
  await page.getByRole('dialog').getByRole('button', { name: 'Start', exact: true }).click();
  const marks = (name: string) => component(page, 'Versioned').getByRole('img', { name, exact: true }).count();
  await expect.poll(() => marks('Up to date')).toBe(1);
  await server.api('POST', `/nifi-api/process-groups/${id}/funnels`, { revision: { version: 0 }, component: {} });
  await expect.poll(() => marks('Locally modified')).toBe(1);
});

test('search finds a property in a nested group, and goes there', async () => {
  const { page } = app;
  await open(
    'groups: [{name: Deep, groups: [{name: Deeper, processors: [{name: Hidden, type: UpdateAttribute, properties: {colour: vermilion}}]}]}]',
  );
  await component(page, 'Deep').waitFor();
  await page.keyboard.press('/');
  await page.keyboard.type('VERMILION');
  await page.getByRole('option', { name: /Hidden.*In Deeper/ }).waitFor();
  await page.keyboard.press('Enter');
  await page.getByRole('toolbar', { name: 'Selection' }).getByText('Hidden').waitFor();
  expect(await page.getByRole('navigation', { name: 'Breadcrumbs' }).getByRole('link').allTextContents()).toEqual([
    'NiFi Flow',
    'Operated',
    'Deep',
    'Deeper',
  ]);

  const before = await centreOf(component(page, 'Hidden'));
  const minimap = await centreOf(page.getByRole('img', { name: 'Minimap' }));
  await drag(page, minimap, { x: minimap.x + 30, y: minimap.y });
  expect((await centreOf(component(page, 'Hidden'))).x).toBeLessThan(before.x - 50);
});

test.each([
  ['viewer', 0],
  ['operator', 1],
])('the role %s cannot edit', async (role, startItems) => {
  const { page, server } = app;
  await server.api('POST', '/runnel-api/users', { name: role, role, password: server.password });
  const id = await open(filling, await server.logIn(role, server.password));
  await component(page, 'Make').click({ button: 'right' });
  await page.getByRole('menu').waitFor();
  expect(await page.getByRole('menuitem', { name: 'Start', exact: true }).count()).toBe(startItems);
  expect(await page.getByRole('menuitem', { name: /Delete|Copy|Connect/ }).count()).toBe(0);
  expect(await page.getByRole('toolbar', { name: 'Palette' }).or(page.getByTitle('Drag to connect')).count()).toBe(0);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Delete');
  const start = await centreOf(component(page, 'Make'));
  await drag(page, start, { x: start.x + 100, y: start.y });
  expect((await server.flow(id)).processors.map((one) => one.revision.version)).toEqual([1, 1]);
});

test('the page says when the server is away, and catches up when it is back', async () => {
  const { page, server } = app;
  const id = await open(filling);
  await component(page, 'Make').waitFor();
  app.expected.push(/net::ERR_/);
  await server.stop();
  const notice = page.getByRole('alert').getByText('Runnel cannot be reached');
  await notice.waitFor();
  expect(await component(page, 'Make').isVisible()).toBe(true);
  await app.screenshot('canvas-offline');
  await server.start();
  await server.api('PUT', `/nifi-api/flow/process-groups/${id}`, { state: 'DISABLED' });
  await node('Processor, Make, disabled').waitFor();
  expect(await notice.count()).toBe(0);
});

test('a login that is revoked ends at the login page, which returns to the same group', async () => {
  const { page, server } = app;
  const token = await server.logIn('admin', server.password);
  await open(filling, token);
  await component(page, 'Make').waitFor();
  app.expectRefusal(401);
  await server.api('DELETE', '/nifi-api/access/logout', undefined, token);
  await page.getByText('Your login has ended').waitFor();
  await page.getByLabel('User').fill('admin');
  await page.getByRole('textbox', { name: 'Password' }).fill(server.password);
  await page.keyboard.press('Enter');
  await expect.poll(() => component(page, 'Make').count()).toBe(1);
});
