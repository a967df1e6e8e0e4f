import { Input, Text } from '@mantine/core';
import { useDebouncedValue, useInViewport } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { use, useMemo } from 'react';
import { api, type Evaluation, path } from '../../api';
import { sentence } from '../properties/settings';
import { Editor, type EditorProps } from './Editor';
import { rangeAt, scan } from './scan';
import { ScopeContext } from './scope';

/** A value's editor, above its result for the sample or the reason that it has none. */
export function ValueInput({ problem, ...editor }: Omit<EditorProps, 'mark' | 'invalid'> & { problem?: string }) {
  const scope = use(ScopeContext);
  const [expression] = useDebouncedValue(editor.value, 150);
  const sample = editor.sees === 'attributes' ? scope.sample : undefined;
  const enabled = !editor.readOnly && editor.sees !== undefined && /[$#]\{/.test(expression);
  // A form may have hundreds.
  const { ref, inViewport } = useInViewport();
  const { data } = useQuery({
    queryKey: ['evaluate', scope.componentId, expression, sample],
    queryFn: async () => ({
      expression,
      ...(await api.post<Evaluation>(path`/runnel-api/components/${scope.componentId}/evaluate`, { expression, sample })),
    }),
    enabled: enabled && inViewport,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const shown = enabled ? data : undefined;
  const isCurrent = shown?.expression === editor.value;
  const hasExpressions = editor.sees !== undefined;
  const warning = useMemo(() => {
    const from = scan(expression, hasExpressions).unclosed;
    if (from === undefined) return undefined;
    const message = `Nothing closes the ${expression.slice(from, from + 2)}, so it is not evaluated. End it with }.`;
    return { from, to: from + 2, severity: 'warning' as const, message };
  }, [expression, hasExpressions]);
  const mistake = useMemo(
    () =>
      isCurrent && shown.column
        ? { ...rangeAt(shown.expression, shown.column), severity: 'error' as const, message: shown.problem ?? '' }
        : undefined,
    [shown, isCurrent],
  );
  const error = shown?.problem && !shown.failed ? sentence(shown.problem) : problem;
  return (
    <div ref={ref}>
      {' '}
      <Editor {...editor} mark={mistake ?? warning} invalid={!!error} />
      {warning && !error && (
        <Text size="xs" mt={4} c="var(--warn)">
          {warning.message}
        </Text>
      )}
      {error ? (
        <Input.Error mt={4} className="users-text">
          {error}
        </Input.Error>
      ) : (
        shown && (
          <output className="result verbatim" aria-label={`Result of ${editor.label}`} data-failed={shown.failed || undefined}>
            {shown.failed ? `Fails for the sample, at ${shown.problem}` : shown.result + (shown.truncated ? '…' : '')}
          </output>
        )
      )}
    </div>
  );
}
