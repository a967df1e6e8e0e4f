import type { Locator, Page } from 'playwright-core';
import { component } from './canvas';
import type { App } from './harness';

export const markup = '<img src=x onerror=alert(1)>';

/** The dialog on top. */
export const dialog = (page: Page) => page.getByRole('dialog').last();

export const field = (page: Page, name: string) => dialog(page).getByRole('textbox', { name, exact: true });
export const press = (within: Locator | Page, name: string) => within.getByRole('button', { name, exact: true }).click();
export const openTab = (page: Page, name: string) => dialog(page).getByRole('tab', { name, exact: true }).click();

export async function choose(page: Page, name: string, option: string) {
  await dialog(page).getByRole('combobox', { name, exact: true }).click();
  await page
    .getByRole('option')
    .filter({ has: page.getByText(option, { exact: true }) })
    .click();
}

/** Presses a dialog's button, and waits until that dialog has gone. */
export async function submit(page: Page, action = 'Apply') {
  const button = await dialog(page).getByRole('button', { name: action, exact: true }).elementHandle();
  await button?.click();
  await button?.waitForElementState('hidden');
}

export async function configure(page: Page, name: string) {
  await component(page, name).dblclick();
  await dialog(page).waitFor();
}

/** Adds a flow as a group, opens that, and gives ways to check on its processors. */
export async function openFlow(app: App, name: string, yaml: string) {
  const { server } = app;
  const groupId = await server.addFlow(name, yaml);
  await app.open(`/process-groups/${groupId}`);
  const processor = async (wanted: string) =>
    (await server.flow(groupId)).processors.find((entity: { component: { name: string } }) => entity.component.name === wanted);
  return {
    groupId,
    processor,
    properties: async (wanted: string) => (await processor(wanted)).component.config.properties,
    async setState(wanted: string, state: string) {
      const { id, revision } = await processor(wanted);
      await server.api('PUT', `/nifi-api/processors/${id}/run-status`, { revision, state });
    },
    queued: async (from: string) =>
      (await server.flow(groupId)).connections.find(
        (entity: { component: { source: { name: string } } }) => entity.component.source.name === from,
      ).status.aggregateSnapshot.flowFilesQueued,
  };
}
