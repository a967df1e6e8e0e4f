import { expect, test } from 'vitest';
import { startApp } from './harness';

const app = startApp();

async function logIn(password: string) {
  await app.page.getByLabel('User').fill('admin');
  await app.page.getByRole('textbox', { name: 'Password' }).fill(password);
  await app.page.getByRole('button', { name: 'Log in' }).click();
}

test('a wrong password is refused, the right one lets in, and logging out revokes the token', async () => {
  const { page, server } = app;
  app.expectRefusal(400);
  await page.goto(server.url);
  await logIn('not the password');
  expect(await page.getByRole('alert').textContent()).toMatch(/password/);
  await app.screenshot('login');
  await logIn(server.password);
  await page.getByRole('button', { name: 'Account' }).click();
  const token = await page.evaluate(() => localStorage.getItem('runnel-token'));
  await page.getByRole('menuitem', { name: 'Log out' }).click();
  await page.getByRole('button', { name: 'Log in' }).waitFor();
  expect((await fetch(`${server.url}/runnel-api/me`, { headers: { Authorization: `Bearer ${token}` } })).status).toBe(401);
});

test("the token from an identity provider's login is taken out of the address", async () => {
  await app.page.goto(`${app.server.url}/nifi/#token=${app.server.token}`);
  await app.page.getByRole('navigation', { name: 'Main' }).waitFor();
  expect(app.page.url()).not.toContain(app.server.token);
});

test('the policy stops an inline script, and the harness notices', async () => {
  await app.open();
  await app.page.evaluate(() =>
    document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' })),
  );
  await expect.poll(() => app.problems.join()).toMatch(/Content Security Policy/);
  expect(await app.page.title()).not.toBe('ran');
  app.expected.push(/inline script/);
});
