import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import {
  api,
  type ApiPath,
  type ControllerServiceDTO,
  path,
  type ProcessorDefinition,
  type PropertyDescriptorDTO,
  useGet,
} from '../../api';
import { own } from '../form/edits';

/** What the forms of processors and services share, under the API's names. */
export type SettingsValues = {
  name: string;
  comments: string;
  bulletinLevel: string;
  properties: Record<string, string | null>;
  sensitiveDynamicPropertyNames: string[];
};

export type Extension = Pick<ControllerServiceDTO, 'type' | 'bundle' | 'extensionMissing'>;
export type Descriptors = Record<string, PropertyDescriptorDTO>;

/** A service's definition lacks the fields that are about FlowFiles. */
export type Definition = Pick<ProcessorDefinition, 'typeDescription' | 'tags' | 'propertyDescriptors' | 'dynamicProperties'> &
  Partial<ProcessorDefinition>;

export const bulletinLevels = { DEBUG: 'Debug', INFO: 'Info', WARN: 'Warning', ERROR: 'Error', NONE: 'None' };

export function useDefinition(kind: 'processor' | 'controller-service', { type = '', bundle, extensionMissing }: Extension) {
  const at = path`/nifi-api/flow/${kind}-definition/${bundle?.group || '-'}/${bundle?.artifact || '-'}/${bundle?.version || '-'}/${type}`;
  return useGet<Definition>(extensionMissing ? undefined : at).data;
}

/** Gives the component as the server would have it with some edits, or as it is if there are none. */
export function usePreview<E extends { revision?: object }>(at: ApiPath, entity: E, edits: object): E {
  const [body] = useDebouncedValue(JSON.stringify(edits), 200);
  const enabled = body !== '{}';
  const { data } = useQuery({
    queryKey: [at, body, entity.revision],
    queryFn: () => api.post<E>(at, JSON.parse(body)),
    enabled,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (enabled && data) || entity;
}

export const isReference = (value: string | null | undefined): value is string => /^#\{[^}]+\}$/.test(value ?? '');

/** Says whether a property counts with the others' values. One that hangs on a parameter or an expression may. */
export function applies(
  name: string,
  descriptors: Descriptors,
  values: SettingsValues['properties'],
  seen: string[] = [],
): boolean {
  if (seen.includes(name)) return false;
  return (own(descriptors, name)?.dependencies ?? []).every(({ propertyName, dependentValues = [] }) => {
    const value = own(values, propertyName) ?? own(descriptors, propertyName)?.defaultValue;
    if (value === undefined) return false;
    const matches =
      dependentValues.length === 0 ||
      /[$#]\{/.test(value) ||
      dependentValues.some((wanted) => wanted.toLowerCase() === value.toLowerCase());
    return matches && applies(propertyName, descriptors, values, [...seen, name]);
  });
}

/** Picks out a property's own problems, which the server begins with its name. */
export function problemOf(name: string, problems: string[]) {
  const prefix = `property ${JSON.stringify(name)}: `;
  return problems
    .filter((problem) => problem.startsWith(prefix))
    .map((problem) => problem.slice(prefix.length).replace(/^(is|must|has) /, 'It $1 '))
    .map(sentence)
    .join(' ');
}

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? '' : '.');
