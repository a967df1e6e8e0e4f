import { DEFAULT_THEME, defaultCssVariablesResolver, luminance, mergeMantineTheme } from '@mantine/core';
import { expect, test } from 'vitest';
import { cssVariables, theme } from './theme';

const whole = mergeMantineTheme(DEFAULT_THEME, theme);

test.each(['light', 'dark'] as const)('a badge of any colour has a contrast of 4.5:1 in the %s theme', (scheme) => {
  const mantine = defaultCssVariablesResolver(whole);
  const variables: Record<string, string> = { ...mantine.variables, ...mantine[scheme], ...cssVariables(whole)[scheme] };
  const resolve = (value = ''): string => (value.startsWith('var(') ? resolve(variables[value.slice(4, -1)]) : value);
  for (const colour of Object.keys(whole.colors)) {
    const of = (part: string) => luminance(resolve(`var(--mantine-color-${colour}-${part})`)) + 0.05;
    const ratio = of('light') / of('light-color');
    expect(Math.max(ratio, 1 / ratio), colour).toBeGreaterThanOrEqual(4.5);
  }
});
