import { useMediaQuery } from '@mantine/hooks';

/** A small window, or a zoomed one. The style sheets change their layout at the same width. */
export function useNarrow(): boolean {
  return useMediaQuery('(width < 50em)', false, { getInitialValueInEffect: false });
}
