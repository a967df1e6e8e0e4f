import { api, type ControllerServiceEntity, type ControllerServiceReferencingComponentEntity, path } from '../../api';
import { notify, plural } from '../../ui';

export type User = ControllerServiceReferencingComponentEntity;

export const servicePath = (id = '') => path`/nifi-api/controller-services/${id}`;
export const isProcessor = (user: User) => user.component?.referenceType === 'Processor';
export const isActive = (user: User) => user.component?.state === (isProcessor(user) ? 'RUNNING' : 'ENABLED');

/** Lists what uses a service, directly or through others, once each. */
export function usersOf(service: ControllerServiceEntity): User[] {
  const flatten = (users: User[] = []): User[] =>
    users.flatMap((user) => [user, ...flatten(user.component?.referencingComponents)]);
  const users = flatten(service.component?.referencingComponents).filter((user) => user.id !== service.id);
  return [...new Map(users.map((user) => [user.id, user])).values()];
}

async function schedule(entities: Pick<User, 'id' | 'revision'>[], state: 'RUNNING' | 'STOPPED' | 'ENABLED' | 'DISABLED') {
  // Given no components, the server would take all that there are.
  if (entities.length === 0) return;
  const components = Object.fromEntries(entities.map(({ id, revision }) => [id, revision]));
  const below = state === 'ENABLED' || state === 'DISABLED' ? '/controller-services' : '';
  await api.put(`/nifi-api/flow/process-groups/root${below}`, { state, components });
}

/** Stops what uses a service, and disables it. Gives the ids of what was stopped or disabled with it. */
export async function disable(service: ControllerServiceEntity) {
  const active = usersOf(service).filter(isActive);
  await schedule(active.filter(isProcessor), 'STOPPED');
  await schedule([service, ...active.filter((user) => !isProcessor(user))], 'DISABLED');
  return active.map((user) => user.id);
}

/** Enables a service, and then those of its users that are named and valid, from the nearest outward. */
export async function enable(service: ControllerServiceEntity, userIds: (string | undefined)[] = []) {
  await schedule([service], 'ENABLED');
  while (userIds.length > 0) {
    const waiting = usersOf(await api.get(servicePath(service.id))).filter(
      (user) => userIds.includes(user.id) && !isActive(user),
    );
    const ready = waiting.filter((user) => !user.component?.validationErrors?.length);
    const services = ready.filter((user) => !isProcessor(user));
    if (services.length > 0) {
      await schedule(services, 'ENABLED');
      continue;
    }
    await schedule(ready, 'RUNNING');
    if (waiting.length > ready.length) notify(`${plural(waiting.length - ready.length, 'invalid component')} could not start.`);
    return;
  }
}
