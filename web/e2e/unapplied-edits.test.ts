import { expect, test } from 'vitest';
import { act, component } from './canvas';
import { configure, dialog, field, openFlow, openTab, press, submit } from './forms';
import { startApp } from './harness';

const app = startApp();

const yaml = `
processors:
  - {name: Tag, type: UpdateAttribute}
  - {name: Call, type: InvokeHTTP, properties: {HTTP URL: "http://127.0.0.1:9"}}`;
const password = 'correct horse';

async function logIn(name: string) {
  await app.page.getByRole('textbox', { name: 'User', exact: true }).fill(name);
  await app.page.getByRole('textbox', { name: 'Password', exact: true }).fill(password);
  await press(app.page, 'Log in');
  await app.page.getByRole('navigation', { name: 'Main' }).waitFor();
}

async function endLogin() {
  app.expectRefusal(401);
  const token = await app.page.evaluate(() => localStorage.getItem('runnel-token'));
  await app.server.api('DELETE', '/nifi-api/access/logout', undefined, token ?? '');
  await app.page.getByText('Your login has ended').waitFor();
}

test("two editors' rules and relationships are both kept", async () => {
  const { page, server } = app;
  const flow = await openFlow(app, 'Two', yaml);
  async function theySave(name: string, config: object) {
    const { id, revision } = await flow.processor(name);
    await server.api('PUT', `/nifi-api/processors/${id}`, { revision, component: { config } });
  }
  await configure(page, 'Tag');
  await openTab(page, 'Rules');
  await press(page, 'Add rule');
  await field(page, 'Rule name').fill('Mine');
  await theySave('Tag', { annotationData: '<criteria><rules><id>1</id><name>Theirs</name></rules></criteria>' });
  await dialog(page).getByText('They changed rules.').waitFor();
  await expect.poll(() => field(page, 'Rule name').count()).toBe(2);
  await submit(page);
  expect((await flow.processor('Tag')).component.config.annotationData).toMatch(/>Mine<.*>Theirs</);

  await configure(page, 'Call');
  await openTab(page, 'Relationships');
  await dialog(page).getByLabel('Terminate Failure').check();
  await theySave('Call', { autoTerminatedRelationships: ['Original'] });
  await expect.poll(() => dialog(page).getByLabel('Terminate Original').isChecked()).toBe(true);
  await submit(page);
  expect((await flow.processor('Call')).component.config.autoTerminatedRelationships.toSorted()).toEqual(['Failure', 'Original']);
});

test('Back asks before it drops edits', async () => {
  const { page, server } = app;
  const groupId = await server.addFlow('Back', yaml);
  await app.open('/summary');
  await page.evaluate((id) => void (location.hash = `/process-groups/${id}`), groupId);
  await configure(page, 'Call');
  await field(page, 'HTTP URL').fill('http://127.0.0.1:7');
  await page.evaluate(() => history.back());
  await page.getByText('Discard your edits?').waitFor();
  await submit(page, 'Cancel');
  expect(page.url()).toContain(groupId);
  expect(await field(page, 'HTTP URL').textContent()).toBe('http://127.0.0.1:7');
  await page.evaluate(() => history.back());
  await press(page, 'Discard');
  await page.getByRole('heading', { name: 'Summary' }).waitFor();
  expect(await page.getByRole('dialog').count()).toBe(0);
});

test('a form waits for its user to log in again, and for nobody else', async () => {
  const { page, server } = app;
  for (const name of ['ada', 'bob']) await server.api('POST', '/runnel-api/users', { name, password, role: 'editor' });
  const groupId = await server.addFlow('Login', yaml);
  await app.open(`/process-groups/${groupId}`, await server.logIn('ada', password));
  await configure(page, 'Call');
  await field(page, 'HTTP URL').fill('http://127.0.0.1:7');
  await endLogin();
  expect(await page.getByRole('dialog').count()).toBe(0);
  await logIn('ada');
  await expect.poll(() => field(page, 'HTTP URL').textContent()).toBe('http://127.0.0.1:7');
  await submit(page);
  expect(JSON.stringify(await server.flow(groupId))).toContain('http://127.0.0.1:7');

  await configure(page, 'Call');
  await field(page, 'HTTP URL').fill('http://127.0.0.1:7/private');
  await endLogin();
  await logIn('bob');
  await component(page, 'Call').waitFor();
  expect(await page.content()).not.toContain('/private');
});

test('a typed comment outlasts a click outside, and Escape asks first', async () => {
  const { page } = app;
  await openFlow(app, 'Comment', yaml);
  await act(page, undefined, 'Start version control');
  await field(page, 'Comment').fill('Why');
  await page.mouse.click(5, 500);
  await page.keyboard.press('Escape');
  await page.getByText('Discard your edits?').waitFor();
  await submit(page, 'Cancel');
  expect(await field(page, 'Comment').inputValue()).toBe('Why');
});
