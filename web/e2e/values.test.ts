import { expect, test } from 'vitest';
import { configure, dialog, field, openFlow, submit } from './forms';
import { startApp } from './harness';

const app = startApp();

const yaml = `
processors:
  - {name: Change, type: ReplaceText}
  - {name: Call, type: InvokeHTTP, properties: {HTTP URL: "http://127.0.0.1:9", Request Username: ada}}`;

test('a typed or completed expression is closed, and an unclosed one is warned of', async () => {
  const { page } = app;
  await openFlow(app, 'Braces', yaml);
  await configure(page, 'Change');
  const value = field(page, 'Replacement Value');
  const complete = () => page.getByRole('option', { name: /toUpper/ }).click({ delay: 80 });
  const warning = dialog(page).getByText('Nothing closes the ${');
  await value.fill('');
  await page.keyboard.type('${filename:toU');
  await complete();
  await expect.poll(() => value.textContent()).toBe('${filename:toUpper()}');

  await value.fill('${path:toU');
  await warning.waitFor();
  await page.keyboard.press('Control+Space');
  await complete();
  await expect.poll(() => value.textContent()).toBe('${path:toUpper()}');
  await warning.waitFor({ state: 'hidden' });
});

test.each([
  [
    'a key keeps its line breaks',
    '-----BEGIN KEY-----\nabc\n-----END KEY-----\n',
    '-----BEGIN KEY-----\nabc\n-----END KEY-----\n',
  ],
  ["a password loses its line's end", 'hunter2\n', 'hunter2'],
])('pasted as a secret, %s', async (name, pasted, saved) => {
  const { page } = app;
  await openFlow(app, name, yaml);
  await configure(page, 'Call');
  await page.context().grantPermissions(['clipboard-write']);
  await page.evaluate((text) => navigator.clipboard.writeText(text), pasted);
  const secret = field(page, 'Request Password');
  await secret.press('Control+v');
  await expect.poll(() => secret.inputValue()).toBe(saved);
  expect(await secret.evaluate((input) => getComputedStyle(input).getPropertyValue('-webkit-text-security'))).toBe('disc');
  await app.screenshot(`secret-${saved.length}`);
  const request = page.waitForRequest((sent) => sent.method() === 'PUT');
  await submit(page);
  expect((await request).postDataJSON().component.config.properties).toEqual({ 'Request Password': saved });
});
