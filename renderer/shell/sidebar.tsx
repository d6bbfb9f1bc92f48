import { Box, NavLink, Text } from '@mantine/core';
import {
  IconDatabase,
  IconHistory,
  IconHome,
  IconPlugConnected,
  IconSettings,
  IconUsers,
} from '@tabler/icons-react';
import { TodoCount } from '../home/todo/todo-count.tsx';
import { AppearanceSwitch } from '../ui/appearance/appearance-switch.tsx';
import logo from '../ui/appearance/logo.svg';
import { type Place, useGo } from './place.ts';
import { RunningRuns } from './running-runs.tsx';
import { SaveDiagnostics } from './save-diagnostics.tsx';
import classes from './shell.module.css';

const TODO_ID = 'todo-count';

const SECTIONS = [
  { label: 'Home', Icon: IconHome, screens: ['home', 'wizard', 'job'] },
  { label: 'Carers', Icon: IconUsers, screens: ['carers', 'carer', 'compare'] },
  { label: 'Runs', Icon: IconHistory, screens: ['runs', 'run', 'undo'] },
  { label: 'Sources', Icon: IconDatabase, screens: ['sources', 'source', 'builder'] },
  { label: 'Connections', Icon: IconPlugConnected, screens: ['connections'] },
  { label: 'Settings', Icon: IconSettings, screens: ['settings'] },
] as const;

export function Sidebar({ place }: { place: Place }) {
  const go = useGo();
  return (
    <aside className={classes.sidebar} aria-label="Sidebar">
      <div className={classes.brand}>
        <img src={logo} alt="" width={26} height={26} />
        <Text size="lg" fw={650}>
          Muster
        </Text>
      </div>
      <Box component="nav" flex={1}>
        {SECTIONS.map(({ label, Icon, screens }) => {
          const active = screens.some((screen) => screen === place.screen);
          return (
            <NavLink
              key={label}
              component="button"
              classNames={{ root: classes.link, body: classes.words }}
              title={label}
              mb={2}
              label={label}
              leftSection={<Icon size={18} stroke={1.75} aria-hidden />}
              {...(label === 'Home' && {
                rightSection: <TodoCount id={TODO_ID} />,
                'aria-describedby': TODO_ID,
              })}
              active={active}
              aria-current={active ? 'page' : undefined}
              onClick={() => go({ screen: screens[0] })}
            />
          );
        })}
      </Box>
      <RunningRuns />
      <AppearanceSwitch />
      <SaveDiagnostics />
    </aside>
  );
}
