import { expect, test } from 'vitest';
import { act, clickPalette, component, dragConnection } from './canvas';
import { button } from './flows';
import { dialog, field, openTab, submit } from './forms';
import { startApp } from './harness';

const app = startApp();

const wynik =
  "${operacja:equals('dodawanie'):ifElse(${składnikA:plus(${random():mod(10):plus(1)})}, ${random():mod(20):plus(1):minus(${składnikB})})}";

async function addNamed(noun: string, values: Record<string, string>) {
  for (const [name, value] of Object.entries(values)) {
    await field(app.page, `New ${noun}`).fill(name);
    await button(app.page, `Add ${noun}`).click();
    await field(app.page, name).fill(value);
  }
}

async function addProcessor(
  type: string,
  name: string,
  [x, y]: number[],
  properties: Record<string, string>,
  more?: () => Promise<void>,
) {
  const { page } = app;
  await page.getByRole('combobox', { name: 'Search processors' }).fill(type);
  await page.getByRole('option', { name: type, exact: true }).dragTo(page.getByTestId('canvas'), { targetPosition: { x, y } });
  await page.getByRole('group', { name: `Processor, ${type}` }).dblclick();
  await addNamed('property', properties);
  await more?.();
  await openTab(page, 'Settings');
  await field(page, 'Name').fill(name);
  await submit(page);
}

test('the arithmetic example is built with variables, committed twice, and gives its results', async () => {
  const { page, server } = app;
  const hasMark = (name: string) =>
    page.getByRole('navigation', { name: 'Breadcrumbs' }).getByRole('img', { name, exact: true }).waitFor();
  await app.open();
  await clickPalette(page, 'Group');
  await field(page, 'Name').fill('Arithmetic');
  await submit(page, 'Add');
  await component(page, 'Arithmetic').dblclick();
  await page.getByText('This group is empty').waitFor();
  await act(page, undefined, 'Variables');
  // With these, a sum is always positive and a difference negative.
  await addNamed('variable', { składnikA: '100', składnikB: '50' });
  await submit(page);

  await addProcessor('GenerateFlowFile', 'Tick', [450, 90], {}, async () => {
    await openTab(page, 'Scheduling');
    await field(page, 'Run schedule').fill('5 sec');
  });
  await addProcessor('UpdateAttribute', 'Add', [250, 290], { operacja: 'dodawanie' });
  await addProcessor('UpdateAttribute', 'Subtract', [670, 290], { operacja: 'odejmowanie' });
  await addProcessor('UpdateAttribute', 'Calculate', [450, 490], { wynik });
  await addProcessor(
    'RouteOnAttribute',
    'Route',
    [450, 720],
    { positive: '${wynik:gt(0)}', negative: '${wynik:lt(0)}' },
    async () => {
      await openTab(page, 'Relationships');
      await dialog(page).getByLabel('Terminate unmatched').check();
    },
  );
  for (const [from, to] of [
    ['Tick', 'Add'],
    ['Tick', 'Subtract'],
    ['Add', 'Calculate'],
    ['Subtract', 'Calculate'],
    ['Calculate', 'Route'],
  ]) {
    await dragConnection(page, component(page, from), component(page, to));
    await page.getByLabel(`Connection from ${from} to ${to}`).waitFor();
  }

  await act(page, undefined, 'Start version control');
  await field(page, 'Comment').fill('Calculate');
  await submit(page, 'Start');
  await hasMark('Up to date');

  const funnel = button(page.getByRole('toolbar', { name: 'Palette' }), 'Funnel');
  for (const [i, sign] of ['positive', 'negative'].entries()) {
    await funnel.dragTo(page.getByTestId('canvas'), { targetPosition: { x: 120 + 700 * i, y: 520 } });
    await dragConnection(page, component(page, 'Route'), page.getByRole('group', { name: 'Funnel', exact: true }).nth(i));
    for (const other of ['positive', 'negative'])
      await dialog(page)
        .getByRole('checkbox', { name: other })
        .setChecked(other === sign);
    await submit(page, 'Connect');
  }
  await hasMark('Locally modified');
  await act(page, undefined, 'Commit local changes');
  await expect.poll(() => dialog(page).getByText('Added', { exact: true }).count()).toBe(4);
  await field(page, 'Comment').fill('Keep the signs apart');
  await app.screenshot('arithmetic-commit');
  await submit(page, 'Commit');
  await hasMark('Up to date');
  await act(page, undefined, 'Versions');
  await expect
    .poll(() => dialog(page).locator('td:nth-child(2)').allTextContents())
    .toEqual(['Keep the signs apart', 'Calculate']);
  await submit(page, 'Cancel');

  await act(page, undefined, 'Start');
  for (const [sign, least, most] of [
    ['positive', 101, 110],
    ['negative', -49, -30],
  ]) {
    await component(page, sign)
      .getByText(/[1-9]\d* queued/)
      .waitFor();
    await act(page, sign, 'List queue');
    const result = Number(
      await page
        .getByRole('row', { name: /^wynik/ })
        .getByRole('cell')
        .innerText(),
    );
    expect(result >= least && result <= most, `${sign} has ${result}`).toBe(true);
    await submit(page, 'Close');
  }
  await app.screenshot('arithmetic');
  expect((await server.flow('root')).processGroups[0].versionedFlowState).toBe('UP_TO_DATE');
});
