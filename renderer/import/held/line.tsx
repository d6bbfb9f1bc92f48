import { Box, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './lines.module.css';

interface LineProps {
  name: string;
  staffId?: string | null;
  /** Takes the whole width, under the rest. */
  below?: ReactNode;
  children: ReactNode;
}

/** One person in a list, or one question about the whole sheet, with what there is to say beside the name. */
export function Line({ name, staffId, below, children }: LineProps) {
  return (
    <Box role="group" aria-label={[name, staffId].join(' ').trim()} className={classes.line}>
      <Text inherit fw={600} w={170}>
        {name}{' '}
        <Text span inherit fw={400} c="dimmed" display="inline-block">
          {staffId}
        </Text>
      </Text>
      <Stack gap={4} flex="1 1 260px" miw={0}>
        {children}
      </Stack>
      {below && (
        <Stack gap="xs" w="100%" my={4}>
          {below}
        </Stack>
      )}
    </Box>
  );
}
