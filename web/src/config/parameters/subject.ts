import { api, type ParameterContextEntity, type ParameterDTO, path } from '../../api';
import type { Subject } from '../form/EditDialog';
import { own } from '../form/edits';

export interface Parameter {
  value: string | null;
  description: string;
  sensitive: boolean;
}

export type ContextValues = {
  name: string;
  description: string;
  inheritedContexts: string[];
  /** Null for one that is deleted. */
  parameters: Record<string, Parameter | null>;
};

export const parametersOf = (entity?: ParameterContextEntity) =>
  (entity?.component?.parameters ?? []).map(({ parameter }) => parameter);

const toParameter = ({ value, description = '', sensitive = false }: ParameterDTO): Parameter => ({
  value: value ?? null,
  description,
  sensitive,
});

const read = (entity: ParameterContextEntity): ContextValues => ({
  name: entity.component?.name ?? '',
  description: entity.component?.description ?? '',
  inheritedContexts: entity.component?.inheritedParameterContexts.map(({ id = '' }) => id) ?? [],
  parameters: Object.fromEntries(parametersOf(entity).flatMap((p) => (p.inherited ? [] : [[p.name, toParameter(p)]]))),
});

/** Gives the requests that turn one parameter into another. A name alone deletes, and a value that stays is not sent. */
export function changesOf(name: string, was: Parameter | null | undefined, is: Parameter | null): object[] {
  if (!is) return [{ name }];
  if (was && was.sensitive !== is.sensitive) return [{ name }, ...changesOf(name, null, is)];
  const { value, ...rest } = is;
  return [{ name, ...rest, ...(value !== was?.value && (value === null ? { valueRemoved: true } : { value })) }];
}

export function contextSubject(id: string): Subject<ParameterContextEntity, ContextValues> {
  const at = path`/nifi-api/parameter-contexts/${id}`;
  return {
    at,
    query: { includeInheritedParameters: true },
    read,
    save(entity, { parameters = {}, inheritedContexts, ...rest }) {
      const saved = read(entity).parameters;
      const component = {
        ...rest,
        inheritedParameterContexts: inheritedContexts?.map((inherited) => ({ id: inherited })),
        parameters: Object.entries(parameters)
          .flatMap(([name, parameter]) => changesOf(name, own(saved, name), parameter))
          .map((parameter) => ({ parameter })),
      };
      return api.post(`${at}/update-requests`, { revision: entity.revision, component });
    },
  };
}
