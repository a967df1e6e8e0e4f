import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { launchBrowser } from './browser';
import { Server } from './server';

export class App {
  readonly server = new Server();
  page!: Page;
  problems: string[] = [];
  expected: RegExp[] = [];

  /** Opens a route, logged in as admin or with the given token. */
  async open(route = '/', token = this.server.token) {
    await this.page.goto('about:blank');
    await this.page.addInitScript((value) => location.host && localStorage.setItem('runnel-token', value), token);
    await this.page.goto(`${this.server.url}/nifi/#${route}`);
    await this.page.getByRole('navigation', { name: 'Main' }).waitFor();
  }

  /** Lets this test provoke a refusal, which Chromium logs as an error. */
  expectRefusal(status: number) {
    this.expected.push(new RegExp(`responded with a status of ${status}`));
  }

  /** Saves the page in light and dark, if RUNNEL_SCREENSHOTS names a folder. */
  async screenshot(name: string) {
    const folder = process.env.RUNNEL_SCREENSHOTS;
    if (!folder) return;
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.waitForTimeout(300);
      await this.page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`), caret: 'initial' });
    }
  }
}

/** Gives a test file its own server, and each test a new page. A console error, a breach of the page's policy or an outside request fails the test. */
export function startApp(flags: string[] = []): App {
  const app = new App();
  let browser: Browser;
  beforeAll(async () => {
    [browser] = await Promise.all([launchBrowser(), app.server.start(flags)]);
  });
  afterAll(() => Promise.all([browser?.close(), app.server.remove()]));

  beforeEach(async () => {
    app.problems = [];
    app.expected = [];
    app.page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce' });
    app.page.setDefaultTimeout(15_000);
    // Chromium logs each breach of the policy as a console error.
    app.page.on(
      'console',
      (message) => message.type() === 'error' && app.problems.push(`${message.text()} (${message.location().url})`),
    );
    app.page.on('pageerror', (error) => app.problems.push(error.stack ?? error.message));
    app.page.on(
      'request',
      (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && app.problems.push(`Outside request: ${request.url()}`),
    );
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await app.screenshot(`failed-${task.name.replace(/\W+/g, '-')}`);
    await app.page.close();
    expect(app.problems.filter((problem) => !app.expected.some((pattern) => pattern.test(problem)))).toEqual([]);
  });
  return app;
}
