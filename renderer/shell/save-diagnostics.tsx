import { NavLink } from '@mantine/core';
import { IconLifebuoy } from '@tabler/icons-react';
import { useDownload } from '../ui/download.ts';
import classes from './shell.module.css';

export function SaveDiagnostics() {
  const diagnostics = useDownload('app.diagnostics');
  return (
    <NavLink
      component="button"
      className={classes.diagnostics}
      classNames={{ root: classes.link, body: classes.words }}
      py={4}
      label="Save diagnostics"
      title="Save diagnostics: a file for whoever is helping you. It has the names and types of the fields in OneTouch’s replies, but none of their values, and no passwords or carers’ details."
      leftSection={<IconLifebuoy size={16} stroke={1.75} aria-hidden />}
      onClick={() => diagnostics.mutate({})}
    />
  );
}
