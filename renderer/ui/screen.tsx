import { Box, Button, Group, Paper, Title } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { type Account, AccountBadge } from '../connections/account/account-badge.tsx';
import { useRunningRuns } from '../shell/engine/use-run.ts';
import classes from './screen.module.css';
import { Hint } from './text.tsx';

interface ScreenProps {
  title: string;
  subtitle?: string;
  /** The account that this screen writes to. Left out, it is that of any run under way. */
  account?: Account | null;
  children: ReactNode;
}

/** A heading and the account, over a `ScreenBody` that scrolls and a `ScreenFooter` that does not. */
export function Screen({ title, subtitle, account, children }: ScreenProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const [running] = useRunningRuns();
  const shown = account === undefined ? running?.connection : account;
  return (
    <div className={classes.screen}>
      <header className={classes.bar}>
        <Title ref={heading} tabIndex={-1} lineClamp={1} style={{ overflowWrap: 'anywhere' }}>
          {title}
        </Title>
        <Box flex="1 1000 auto" miw={0}>
          <Hint mt={2} truncate>
            {subtitle}
          </Hint>
        </Box>
        {shown && <AccountBadge account={shown} size="lg" />}
      </header>
      {children}
    </div>
  );
}

export function ScreenBody({ children }: { children: ReactNode }) {
  return <div className={classes.body}>{children}</div>;
}

export function ScreenFooter({ children }: { children: ReactNode }) {
  return <footer className={classes.bar}>{children}</footer>;
}

/** A frame for a table, which takes what height is left and scrolls by mouse or keyboard. */
export function ScrollPanel({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Paper component="section" aria-label={label} tabIndex={0} className={classes.panel}>
      {children}
    </Paper>
  );
}

interface SectionHeadingProps {
  title: string;
  hint: string;
  addLabel: string;
  /** Adding is the screen's main action. */
  isMain?: boolean;
  onAdd(): void;
}

export function SectionHeading({ title, hint, addLabel, isMain, onAdd }: SectionHeadingProps) {
  return (
    <Group justify="space-between">
      <div>
        <Title order={2}>{title}</Title>
        <Hint>{hint}</Hint>
      </div>
      <Button
        variant={isMain ? 'filled' : 'default'}
        leftSection={<IconPlus size={16} aria-hidden />}
        onClick={onAdd}
      >
        {addLabel}
      </Button>
    </Group>
  );
}
