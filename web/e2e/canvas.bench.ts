import { test } from 'vitest';
import { component } from './canvas';
import { startApp } from './harness';

const app = startApp();
const count = Number(process.env.PROCESSORS ?? 500);
const chainLength = 25;

/** Chains that each pass a FlowFile along every second, so that every figure on the canvas changes. */
function flowOf() {
  const steps = Array.from({ length: count }, (_, i) => i);
  const settings = (i: number) =>
    i % chainLength === 0
      ? 'type: GenerateFlowFile, schedule: 1 sec'
      : `type: UpdateAttribute${(i + 1) % chainLength ? '' : ', terminate: success'}`;
  const processors = steps.map((i) => `  - {name: Step ${i}, ${settings(i)}}`);
  const connections = steps.filter((i) => i % chainLength).map((i) => `  - {from: Step ${i - 1}, to: Step ${i}}`);
  return ['processors:', ...processors, 'connections:', ...connections].join('\n');
}

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)].toFixed(0);

/** From a double click on the group to the frame after its processors are painted. */
function timeOpening(): Promise<number> {
  return new Promise((resolve) => {
    const start = performance.now();
    document.querySelector('[data-component]').dispatchEvent(new MouseEvent('dblclick', { bubbles: true }));
    const check = () =>
      document.querySelector('[data-kind=processor]')
        ? requestAnimationFrame(() => resolve(performance.now() - start))
        : requestAnimationFrame(check);
    check();
  });
}

/** Drags the middle one of some elements in a circle for three seconds, a step each frame, and gives the frames' lengths. */
async function timeDragging(selector: string): Promise<number[]> {
  const all = document.querySelectorAll(selector);
  const element = all[all.length >> 1];
  const at = (type: string, time: number) =>
    element.dispatchEvent(
      new MouseEvent(type, {
        bubbles: true,
        view: window,
        clientX: 800 + 150 * Math.cos(time / 300),
        clientY: 450 + 150 * Math.sin(time / 300),
      }),
    );
  const times = [await new Promise(requestAnimationFrame)];
  at('mousedown', times[0]);
  while (times.at(-1) - times[0] < 3000) {
    at('mousemove', times.at(-1));
    times.push(await new Promise(requestAnimationFrame));
  }
  at('mouseup', times.at(-1));
  return times.slice(1).map((time, i) => time - times[i]);
}

test(`a running group of ${count} processors`, async () => {
  const { page, server } = app;
  const id = await server.addFlow('Large', flowOf());
  await server.api('PUT', `/nifi-api/flow/process-groups/${id}`, { state: 'RUNNING' });
  const openings = [];
  for (let i = 0; i < 5; i++) {
    await app.open();
    await component(page, 'Large').waitFor();
    openings.push(await page.evaluate(timeOpening));
  }
  console.log(`Opening: median ${quantile(openings, 0.5)} ms, worst ${quantile(openings, 1)} ms`);

  async function report(what: string, selector: string) {
    await page.waitForTimeout(500);
    const frames = await page.evaluate(timeDragging, selector);
    console.log(`${what}: ${(frames.length / 3).toFixed(0)} frames a second; 95th percentile ${quantile(frames, 0.95)} ms`);
  }
  await report('Panning with all in view', '.react-flow__pane');
  await app.screenshot('canvas-large');
  await page.keyboard.press('f');
  while (await page.locator('[data-far]').count()) await page.keyboard.press('=');
  await report('Panning with figures shown', '.react-flow__pane');
  await Promise.all([page.waitForResponse(/layout$/), report('Dragging a processor', '.react-flow__node-processorNode')]);

  await page.keyboard.press('Escape');
  const start = performance.now();
  await Promise.all([
    page.waitForResponse((response) => response.request().postData()?.includes('bends')),
    page.keyboard.press('Shift+L'),
  ]);
  console.log(`Arranging, until it is saved: ${(performance.now() - start).toFixed(0)} ms`);
});
