import { expect, test } from 'vitest';
import { choose, configure, dialog, field, markup, openFlow, press, submit } from './forms';
import { startApp } from './harness';

const app = startApp();
const password = 'correct horse';

test('a tenant is made, given quotas, grants and a user, and deleted', async () => {
  const { page, server } = app;
  await app.open('/tenants');
  await press(page, 'New tenant');
  await field(page, 'Name').fill('acme');
  await field(page, 'Queued data').fill('1.5');
  await choose(page, 'Kind of grant', 'Write files');
  await field(page, 'What the grant is for').fill('/srv/acme');
  await press(page, 'Add grant');
  await field(page, 'What the grant is for').fill(`/srv/${markup}`);
  await app.screenshot('tenant');
  await submit(page, 'Create');
  const card = page.getByRole('region', { name: 'Tenant acme' });
  await card.getByText(`write:/srv/${markup}`).waitFor();
  await app.screenshot('tenants');

  await press(card, 'Quotas and grants');
  await field(page, 'CPU share').fill('200');
  await dialog(page).getByLabel(markup).uncheck();
  await server.api('PUT', '/runnel-api/tenants/acme', { grants: [`write:/srv/${markup}`, 'env:REGION'] });
  await submit(page);
  expect(await server.api('GET', '/runnel-api/tenants/acme')).toMatchObject({
    grants: ['env:REGION'],
    quotas: { queuedBytes: 1.5 * 2 ** 30, cpuShare: 200 },
  });

  await press(card, 'Enter');
  await page.getByText('You are working in the tenant acme').waitFor();
  await page.getByRole('link', { name: 'Users' }).click();
  await press(page, 'New user');
  await field(page, 'Name').fill('ada');
  await field(page, 'Password').fill(password);
  await app.screenshot('user');
  await submit(page, 'Create');
  await press(page, 'ada');
  await dialog(page).getByRole('radio', { name: 'Editor' }).check();
  await submit(page);
  await page.getByRole('cell', { name: 'Editor' }).waitFor();
  await app.screenshot('users');
  const ada = { headers: { Authorization: `Bearer ${await server.logIn('ada', password)}` } };
  expect(await (await fetch(`${server.url}/runnel-api/me`, ada)).json()).toMatchObject({ tenant: 'acme', role: 'editor' });
  await press(page, 'Delete ada');
  await submit(page, 'Delete');
  await page.getByText('No users yet').waitFor();

  await press(page, 'Back to main');
  await page.getByRole('link', { name: 'Tenants' }).click();
  await press(page, 'Delete acme');
  await field(page, 'Type its name to confirm').fill('acme');
  await submit(page, 'Delete');
  await card.waitFor({ state: 'hidden' });
});

test('a viewer reads settings without changing them, and manages their own tokens and password', async () => {
  const { page, server } = app;
  await server.api('POST', '/runnel-api/users', { name: 'vic', role: 'viewer', password });
  const { groupId } = await openFlow(
    app,
    'Seen',
    'processors: [{name: Change, type: ReplaceText, properties: {Replacement Value: "${a}"}}]',
  );
  await app.open(`/process-groups/${groupId}`, await server.logIn('vic', password));
  await configure(page, 'Change');
  await field(page, 'Replacement Value').click();
  await page.keyboard.type('x');
  expect(await field(page, 'Replacement Value').textContent()).toBe('${a}');
  await submit(page, 'Done');

  await press(page, 'Account');
  await page.getByRole('menuitem', { name: 'Password and tokens' }).click();
  await press(page, 'New token');
  await field(page, 'Name').fill('metrics');
  await submit(page, 'Create');
  const token = await page.getByRole('note', { name: 'Token' }).textContent();
  const status = async () =>
    (await fetch(`${server.url}/runnel-api/me`, { headers: { Authorization: `Bearer ${token}` } })).status;
  expect(await status()).toBe(200);
  await app.screenshot('token');
  await submit(page, 'Done');
  await app.screenshot('account');
  await press(page, 'Revoke metrics');
  await submit(page, 'Revoke');
  await expect.poll(status).toBe(401);

  await press(page, 'Change password');
  await field(page, 'Current password').fill(password);
  await field(page, 'New password').fill('battery staple');
  await field(page, 'The new one again').fill('battery staple');
  await submit(page, 'Change');
  await page.getByRole('button', { name: 'Log in' }).waitFor();
  await expect(server.logIn('vic', 'battery staple')).resolves.toBeTypeOf('string');
});

test('the form gives the quotas that a tenant gets by default', async () => {
  const { page, server } = app;
  const { quotas } = await server.api('POST', '/runnel-api/tenants', { name: 'plain' });
  await app.open('/tenants');
  await press(page, 'New tenant');
  for (const [label, value] of Object.entries({
    'Queued data': `${quotas.queuedBytes / 2 ** 30} GB`,
    'Plugin memory': `${quotas.pluginMemory / 2 ** 30} GB`,
    'CPU share': quotas.cpuShare,
    Components: quotas.components.toLocaleString('en'),
  }))
    expect(await field(page, label).getAttribute('placeholder')).toBe(`${value} by default`);
});
