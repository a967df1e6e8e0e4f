import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { dropFile } from './canvas';
import { startApp } from './harness';

const app = startApp();
beforeEach(() => app.page.setViewportSize({ width: 1280, height: 720 }));

test("a long import's buttons are in view", async () => {
  const file = join(app.server.dir, 'long.yaml');
  const processors = Array.from({ length: 30 }, (_, i) => ({ name: `Put ${i}`, type: 'PutFile' }));
  writeFileSync(file, `processors: ${JSON.stringify(processors)}`);
  await app.open();
  await dropFile(app.page, file);
  const isInView = await app.page.getByRole('button', { name: 'Add to canvas' }).evaluate((button) => {
    const { x, width, bottom } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, bottom - 2));
  });
  await app.screenshot('small-import');
  expect(isInView).toBe(true);
});

test('the summary cuts neither a name nor a figure', async () => {
  const name = 'Route orders by region and by the size of the basket';
  await app.server.addFlow('Orders', `processors: [{name: ${name}, type: RouteOnAttribute}]`);
  await app.open('/summary');
  await app.page.getByRole('cell', { name }).waitFor();
  await app.screenshot('small-summary');
  const cut = await app.page
    .getByRole('cell')
    .evaluateAll((cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.textContent));
  expect(cut).toEqual([]);
});
