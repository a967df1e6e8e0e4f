import { createContext, useMemo } from 'react';
import {
  type ExpressionFunction,
  type ExpressionFunctions,
  type ParameterContextEntity,
  type ParameterDTO,
  path,
  type ProcessGroupEntity,
  type Sample,
  useGet,
  type VariableDTO,
  type VariableRegistryEntity,
} from '../../api';

/** What a component's values can refer to. */
export interface Scope {
  componentId: string;
  functions: ExpressionFunction[];
  variables: VariableDTO[];
  parameters: ParameterDTO[];
  sample?: Sample;
}

export const ScopeContext = createContext<Scope>({ componentId: '', functions: [], variables: [], parameters: [] });

export function useScope(componentId: string, groupId: string, sample?: Sample): Scope {
  const contextId = useGet<ProcessGroupEntity>(path`/nifi-api/process-groups/${groupId}`).data?.component?.parameterContext?.id;
  const context = useGet<ParameterContextEntity>(contextId ? path`/nifi-api/parameter-contexts/${contextId}` : undefined, {
    query: { includeInheritedParameters: true },
  });
  const registry = useGet<VariableRegistryEntity>(path`/nifi-api/process-groups/${groupId}/variable-registry`);
  const library = useGet<ExpressionFunctions>('/runnel-api/expressions/functions');
  return useMemo(
    () => ({
      componentId,
      sample,
      functions: library.data?.functions ?? [],
      variables: registry.data?.variableRegistry?.variables.map((entity) => entity.variable) ?? [],
      parameters: context.data?.component?.parameters.map((entity) => entity.parameter) ?? [],
    }),
    [componentId, sample, library.data, registry.data, context.data],
  );
}
