import { createTheme, type CSSVariablesResolver, darken, DEFAULT_THEME } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'brook',
  primaryShade: { light: 7, dark: 7 },
  colors: {
    brook: ['#e9f7f8', '#d2eef0', '#a6dde1', '#74c9d0', '#4bb7c0', '#2ba5b0', '#17909b', '#0e7c86', '#0a656e', '#084e55'],
    gray: ['#f6f8f9', '#eef1f3', '#e3e8eb', '#d7dde2', '#c3ccd3', '#9ca8b2', '#64727e', '#47535e', '#303a43', '#1c242b'],
    dark: ['#dbe2e8', '#b7c1ca', '#929faa', '#65727e', '#36414b', '#2b343d', '#222a32', '#1a2128', '#14191f', '#0f1317'],
  },
  black: '#1c242b',
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontSizes: { xs: '0.75rem', sm: '0.8125rem', md: '0.875rem', lg: '1rem', xl: '1.125rem' },
  headings: {
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.375rem' },
      h2: { fontSize: '1.0625rem' },
      h3: { fontSize: '0.9375rem' },
      h4: { fontSize: '0.875rem' },
    },
  },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Modal: {
      defaultProps: { closeButtonProps: { 'aria-label': 'Close' }, overlayProps: { backgroundOpacity: 0.35 }, radius: 10 },
    },
    Drawer: {
      defaultProps: { closeButtonProps: { 'aria-label': 'Close' }, overlayProps: { backgroundOpacity: 0.35 }, position: 'right' },
    },
    Tooltip: { defaultProps: { openDelay: 350, fz: 'xs', events: { hover: true, focus: true, touch: false } } },
    Menu: { defaultProps: { shadow: 'md' } },
    Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 600 } },
    Table: { defaultProps: { verticalSpacing: 'xs', fz: 'sm' } },
  },
});

// Mantine's own text on a tint, as in a badge, is as faint as 2.7:1.
const textOnTints = Object.entries(DEFAULT_THEME.colors)
  .filter(([name]) => !theme.colors?.[name])
  .map(([name, shades]) => [`--mantine-color-${name}-light-color`, darken(shades[9], 0.3)]);

/** Colours with a meaning, for style sheets. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...Object.fromEntries(textOnTints),
    '--surface': '#fff',
    '--ground': '#f4f6f8',
    '--line': '#d7dde2',
    '--wire': '#8795a1',
    '--accent': '#0e7c86',
    '--good': '#1f8a4c',
    '--warn': '#a86a00',
    '--bad': '#cf3a3a',
  },
  dark: {
    '--surface': '#222a32',
    '--ground': '#14191f',
    '--line': '#36414b',
    '--wire': '#6b7986',
    '--accent': '#4bb7c0',
    '--good': '#52c483',
    '--warn': '#e8b04a',
    '--bad': '#f27b7b',
  },
});
