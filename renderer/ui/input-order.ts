import type { InputWrapperProps } from '@mantine/core';

/** A description under its box keeps the boxes of one row in line. */
export const BELOW_THE_BOX: InputWrapperProps['inputWrapperOrder'] = [
  'label',
  'input',
  'description',
  'error',
];
