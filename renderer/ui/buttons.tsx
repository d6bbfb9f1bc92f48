import {
  Anchor,
  type AnchorProps,
  Button,
  type ButtonProps,
  type ElementProps,
  FileButton,
  Menu,
  Pill,
  type PillProps,
} from '@mantine/core';
import { IconChevronDown, IconDownload } from '@tabler/icons-react';
import { type ReactNode, useRef } from 'react';
import { type Place, useGo } from '../shell/place.ts';
import { useDialog } from './use-dialog.ts';

/** For all but a screen's main action, in three sizes: for a footer, a toolbar, and a line of a list. */
export const PlainButton = Button.withProps({ variant: 'default' });
export const SmallButton = Button.withProps({ variant: 'default', size: 'xs' });
export const TinyButton = Button.withProps({ variant: 'default', size: 'compact-xs' });

type Look = ButtonProps & ElementProps<'button', keyof ButtonProps>;

export function GoButton({ to, ...look }: Look & { to: Place }) {
  const go = useGo();
  return <SmallButton {...look} onClick={() => go(to)} />;
}

export function GoLink({ to, ...look }: AnchorProps & { to: Place; children: ReactNode }) {
  const go = useGo();
  return <Anchor component="button" size="sm" ta="left" {...look} onClick={() => go(to)} />;
}

interface DialogButtonProps extends Omit<Look, 'children'> {
  label: string;
  children(close: () => void): ReactNode;
}

export function DialogButton({ label, children, ...look }: DialogButtonProps) {
  const dialog = useDialog();
  return (
    <>
      <SmallButton {...look} onClick={() => dialog.open(true)}>
        {label}
      </SmallButton>
      {dialog.subject && children(dialog.close)}
    </>
  );
}

/** `children` are the files that can be saved. */
export function SaveMenu({ label, children, ...look }: Look & { label: string }) {
  return (
    <Menu>
      <Menu.Target>
        <SmallButton
          leftSection={<IconDownload size={14} aria-hidden />}
          rightSection={<IconChevronDown size={14} aria-hidden />}
          {...look}
        >
          {label}
        </SmallButton>
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}

interface PickFileProps extends Look {
  /** Names the hidden file input. */
  inputLabel: string;
  accept?: string;
  onFile(file: File): void;
}

export function PickFileButton({ inputLabel, accept, onFile, ...look }: PickFileProps) {
  const forgetFile = useRef<() => void>(null);
  function pick(file: File | null) {
    if (file) onFile(file);
    // Otherwise the same file could not be picked again once it has been put right.
    forgetFile.current?.();
  }
  return (
    <FileButton
      resetRef={forgetFile}
      accept={accept}
      inputProps={{ 'aria-label': inputLabel }}
      onChange={pick}
    >
      {(props) => <SmallButton {...look} {...props} />}
    </FileButton>
  );
}

/** Mantine's own keeps its remove button from the keyboard and from screen readers. */
export function RemovablePill({ removeLabel, ...pill }: PillProps & { removeLabel: string }) {
  const button = { 'aria-label': removeLabel, 'aria-hidden': false, tabIndex: 0 };
  return <Pill withRemoveButton removeButtonProps={button} {...pill} />;
}
