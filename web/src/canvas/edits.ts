import { api, componentsOf, createSnippet, type FlowComponent, type FlowEntity, type Kind, kinds, path } from '../api';
import { centreOf, minus, type Point } from './layout/geometry';
import { buildScene, freeCorner, moved, type Scene, sceneBounds, type Wire } from './layout/scene';
import { type LoadedGroup, loadGroup } from './group';
import { allOrNothing } from './history';

/** Makes a component in a group, and gives its id. */
export async function create(groupId: string, kind: Kind, component: object): Promise<string> {
  const body = { revision: { version: 0 }, component };
  return (await api.post<{ id: string }>(path`/nifi-api/process-groups/${groupId}/${kinds[kind].path}`, body)).id;
}

/** A new group has its parent's parameter context, which is not inherited as variables are. */
export function createGroup({ group }: LoadedGroup, component: object): Promise<string> {
  const id = group.entity.parameterContext?.id;
  return create(group.id, 'group', { ...component, parameterContext: id ? { id } : undefined });
}

export const loadScene = async (groupId: string) => buildScene((await loadGroup(groupId)).components);

const endsIn = (ids: Set<string>, { from, to }: Wire) => [from, to].filter((end) => ids.has(end.component.id)).length;

function gather(scene: Scene, ids: Set<string>, takes: (wire: Wire) => boolean): FlowComponent[] {
  const parts = [
    ...[...scene.boxes.values()].filter((box) => ids.has(box.component.id)),
    ...[...scene.wires.values()].filter(takes),
  ];
  return parts.map((part) => part.component);
}

/** Some boxes, and the connections among them. */
const wholeOf = (scene: Scene, ids: Set<string>) => gather(scene, ids, (wire) => endsIn(ids, wire) === 2);

export const idsOf = (components: FlowComponent[]) => new Set(components.map(({ id }) => id));

/** Deletes components, and the connections that would be left hanging. */
export async function remove(groupId: string, scene: Scene, selection: FlowComponent[]) {
  const ids = idsOf(selection);
  const going = [...selection, ...gather(scene, ids, (wire) => endsIn(ids, wire) > 0)];
  await api.delete(path`/nifi-api/snippets/${await createSnippet(groupId, going)}`);
}

/** Refuses a move that would leave a connection with an end in each of two groups. */
export function checkMovable(scene: Scene, ids: Set<string>) {
  const cut = [...scene.wires.values()].find((wire) => endsIn(ids, wire) === 1);
  if (!cut) return;
  const [from, to] = [cut.from.component.name, cut.to.component.name];
  throw new Error(
    `"${from}" is connected to "${to}". Select both to move them together, or delete that connection and join them through a port.`,
  );
}

/** Shifts components as one, to where the others leave room near a point. */
export async function placeClear(groupId: string, components: FlowComponent[], others: Scene, near: Point) {
  const own = buildScene(components);
  const bounds = sceneBounds(own);
  const places = moved(own, idsOf(components), minus(freeCorner(others, near, bounds), bounds));
  await api.put(path`/runnel-api/groups/${groupId}/layout`, { places });
}

/** Moves components to free space in a group, near a point or else beside its flow. */
export async function moveInto(targetId: string, groupId: string, scene: Scene, ids: Set<string>, near?: Point) {
  checkMovable(scene, ids);
  const going = wholeOf(scene, ids);
  if (!going.length) throw new Error('What you chose has since been moved or deleted.');
  const others = buildScene((await loadGroup(targetId)).components.filter(({ id }) => !ids.has(id)));
  await allOrNothing(async () => {
    if (targetId !== groupId)
      await api.put(path`/nifi-api/snippets/${await createSnippet(groupId, going)}`, { snippet: { parentGroupId: targetId } });
    if (near || others.boxes.size) await placeClear(targetId, going, others, near ?? centreOf(sceneBounds(others)));
  });
}

/** Copies components as they now are, and gives the ids of the copies. */
export async function copy(from: { groupId: string; ids: Set<string> }, groupId: string, corner: Point): Promise<string[]> {
  const originals = wholeOf(await loadScene(from.groupId), from.ids);
  if (!originals.length) throw new Error('What you copied has since been moved or deleted.');
  const body = { snippetId: await createSnippet(from.groupId, originals), originX: corner.x, originY: corner.y };
  const { flow } = await api.post<FlowEntity>(path`/nifi-api/process-groups/${groupId}/snippet-instance`, body);
  return componentsOf(flow).map(({ id }) => id);
}
