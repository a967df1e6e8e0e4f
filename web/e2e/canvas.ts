import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Locator, Page } from 'playwright-core';

/** A component on the canvas, by its name. A connection without one goes by its relationships. */
export const component = (page: Page, name: string) =>
  page.locator('[data-component]').filter({ has: page.getByText(name, { exact: true }).and(page.locator(':not(.figure *)')) });

/** Runs an action from a component's context menu or, given no name, from the group's. */
export async function act(page: Page, name: string | undefined, action: string) {
  if (name === undefined) await page.locator('.react-flow__pane').click({ button: 'right', position: { x: 8, y: 8 } });
  else await component(page, name).click({ button: 'right' });
  await page.getByRole('menuitem', { name: action, exact: true }).click();
}

export const clickPalette = (page: Page, label: string) =>
  page.getByRole('toolbar', { name: 'Palette' }).getByRole('button', { name: label, exact: true }).click();

/** Drops a file on the canvas. */
export async function dropFile(page: Page, file: string) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, base64 }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
      return transfer;
    },
    { name: basename(file), base64: readFileSync(file, 'base64') },
  );
  await page.getByTestId('canvas').dispatchEvent('drop', { dataTransfer, clientX: 500, clientY: 300 });
}

export async function centreOf(target: Locator) {
  const box = await target.boundingBox();
  if (!box) throw new Error(`${target} is not on the screen.`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export async function drag(page: Page, from: { x: number; y: number }, to: { x: number; y: number }) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  // A drag begins after a few pixels, and counts from there.
  await page.mouse.move(from.x + 4, from.y);
  await page.mouse.move(to.x + 4, to.y, { steps: 4 });
  await page.mouse.up();
}

/** Drags from one component's arrow to another component. */
export async function dragConnection(page: Page, from: Locator, to: Locator) {
  await from.hover();
  await drag(page, await centreOf(from.getByTitle('Drag to connect')), await centreOf(to));
}

/** Drags a type from the palette to a point of the canvas. */
export async function dragProcessor(page: Page, type: string, targetPosition: { x: number; y: number }) {
  await page.getByRole('combobox', { name: 'Search processors' }).fill(type);
  await page.getByRole('option', { name: type, exact: true }).dragTo(page.getByTestId('canvas'), { targetPosition });
  await component(page, type).waitFor();
}
