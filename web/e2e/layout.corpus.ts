import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { componentsOf } from '../src/api/components';
import { arrange } from '../src/canvas/layout/arrange';
import { overlap } from '../src/canvas/layout/geometry';
import { buildScene, partsOf, type Scene } from '../src/canvas/layout/scene';
import { Server } from './server';

const folder = join(process.env.RUNNEL_CORPUS ?? '', 'flows');
const server = new Server();
afterAll(() => server.remove());

function overlapsOf(scene: Scene) {
  const parts = partsOf(scene).filter(({ component }) => component.kind !== 'label');
  return parts.flatMap((a, i) =>
    parts
      .slice(0, i)
      .filter((b) => overlap(a.rect, b.rect))
      .map((b) => `${a.component.kind} ${a.component.name} covers ${b.component.name}`),
  );
}

async function* groupsOf(id: string) {
  const flow = await server.flow(id);
  yield componentsOf(flow);
  for (const child of flow.processGroups) yield* groupsOf(child.id);
}

test('nothing overlaps in a published flow, as it is imported or once it is arranged', async () => {
  await server.start();
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(xml|json)(\.gz)?$/.test(name));
  expect(files.length).toBeGreaterThan(0);
  const overlaps = [];
  for (const file of files) {
    // An upload starts nothing.
    const id = await server.addFlow(file, readFileSync(join(folder, file)));
    for await (const components of groupsOf(id)) {
      const scene = buildScene(components);
      overlaps.push(...overlapsOf(scene).map((text) => `${file}: ${text}`));
      overlaps.push(...overlapsOf(buildScene(components, arrange(scene))).map((text) => `${file}, arranged: ${text}`));
    }
    await server.api(
      'DELETE',
      `/nifi-api/process-groups/${id}?version=${(await server.api('GET', `/nifi-api/process-groups/${id}`)).revision.version}`,
    );
  }
  expect(overlaps).toEqual([]);
});
