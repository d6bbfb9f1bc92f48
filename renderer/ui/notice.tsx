import { Box, Group, Text } from '@mantine/core';
import { IconAlertCircle, IconAlertTriangle, IconCircleCheck, IconInfoCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './notice.module.css';

const ICONS = {
  info: IconInfoCircle,
  success: IconCircleCheck,
  warning: IconAlertTriangle,
  error: IconAlertCircle,
};

interface NoticeProps {
  tone: keyof typeof ICONS;
  title?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, actions, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon size={18} aria-hidden />
      <Group flex={1} gap="xs" miw={0} align="flex-start">
        <Box flex="1 1 320px">
          {title && (
            <Text size="sm" fw={600}>
              {title}
            </Text>
          )}
          {children}
        </Box>
        {actions && (
          <Group gap="xs" my={title ? 'auto' : -5}>
            {actions}
          </Group>
        )}
      </Group>
    </div>
  );
}
