import { type CSSVariablesResolver, createTheme, type MantineColorsTuple } from '@mantine/core';

// Mantine's own palettes fall short of AA contrast. In these, white on shade 7 passes.
const teal: MantineColorsTuple = [
  '#f0fdfa',
  '#d9f3ee',
  '#c2eae2',
  '#5eead4',
  '#2dd4bf',
  '#14b8a6',
  '#0d9488',
  '#0f766e',
  '#115e59',
  '#134e4a',
];
const red: MantineColorsTuple = [
  '#fef2f2',
  '#fee2e2',
  '#fecaca',
  '#fca5a5',
  '#f87171',
  '#ef4444',
  '#dc2626',
  '#b91c1c',
  '#991b1b',
  '#7f1d1d',
];
const orange: MantineColorsTuple = [
  '#fffbeb',
  '#fef3c7',
  '#fde68a',
  '#fcd34d',
  '#fbbf24',
  '#f59e0b',
  '#d97706',
  '#b45309',
  '#92400e',
  '#78350f',
];
const gray: MantineColorsTuple = [
  '#f6f8f9',
  '#eef1f3',
  '#e2e7ea',
  '#d3dadf',
  '#b4bec6',
  '#8a96a0',
  '#5c6873',
  '#47525c',
  '#2f3941',
  '#1a2228',
];
const dark: MantineColorsTuple = [
  '#e4e9ec',
  '#c3ccd2',
  '#a1adb6',
  '#75828c',
  '#3a454d',
  '#2d373e',
  '#232c32',
  '#1a2126',
  '#141a1e',
  '#0e1316',
];

export const theme = createTheme({
  colors: { teal, red, orange, gray, dark },
  primaryColor: 'teal',
  primaryShade: 7,
  black: gray[9],
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontSizes: { xs: '0.75rem', sm: '0.8125rem', md: '0.875rem', lg: '1rem', xl: '1.25rem' },
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.125rem' }, h2: { fontSize: '1rem' }, h3: { fontSize: '0.875rem' } },
  },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600, fz: 'xs', lts: 0 } },
    Checkbox: { defaultProps: { radius: 'sm' } },
    EmptyState: { defaultProps: { mt: 80, variant: 'light' } },
    Menu: { defaultProps: { position: 'bottom-end', shadow: 'md', withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: { centered: true, closeButtonProps: { 'aria-label': 'Close' } },
      styles: { title: { fontWeight: 600, fontSize: '1rem', lineHeight: 1.3 } },
    },
    Paper: { defaultProps: { withBorder: true } },
    Select: { defaultProps: { allowDeselect: false, checkIconPosition: 'right' } },
    Table: { defaultProps: { fz: 'sm', horizontalSpacing: 'sm' } },
  },
});

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': gray[6],
    '--mantine-color-placeholder': gray[6],
    '--mantine-color-error': red[7],
    '--canvas': gray[0],
    '--line': gray[2],
    '--error-wash': red[0],
    '--warning-wash': orange[0],
    '--accent-wash': teal[0],
  },
  dark: {
    '--mantine-color-dimmed': dark[2],
    '--mantine-color-placeholder': dark[2],
    '--mantine-color-error': red[3],
    '--mantine-color-teal-light': '#17403d',
    '--mantine-color-teal-light-hover': teal[9],
    '--mantine-color-teal-light-color': teal[3],
    '--mantine-color-gray-light': dark[5],
    '--mantine-color-gray-light-hover': dark[4],
    '--canvas': dark[8],
    '--line': dark[5],
    '--error-wash': '#3a1f22',
    '--warning-wash': '#352a17',
    '--accent-wash': '#14302f',
  },
});
