import { FileButton, UnstyledButton } from '@mantine/core';
import { type DragEvent, type ReactNode, useRef, useState } from 'react';
import classes from './drop-zone.module.css';

interface DropZoneProps {
  /** Names the file input. */
  label: string;
  onFiles(files: File[]): void;
  children: ReactNode;
}

/** A browser would open a dropped file in place of the app. */
export function keepFromBrowser(event: globalThis.DragEvent): void {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
}

/** Reads the drop's own files. Libraries ask for file system handles, which the desktop app denies. */
export function DropZone({ label, onFiles, children }: DropZoneProps) {
  const [isOver, setOver] = useState(false);
  const forgetFile = useRef<() => void>(null);

  function drop(event: DragEvent) {
    setOver(false);
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer.files.length > 0) onFiles([...event.dataTransfer.files]);
  }

  function pick(file: File | null) {
    if (file) onFiles([file]);
    // Otherwise the same file could not be picked again once it has been put right.
    forgetFile.current?.();
  }

  return (
    <FileButton resetRef={forgetFile} inputProps={{ 'aria-label': label }} onChange={pick}>
      {({ onClick }) => (
        <UnstyledButton
          className={classes.zone}
          mod={{ over: isOver }}
          onClick={onClick}
          onDragEnter={({ dataTransfer }) => setOver(dataTransfer.types.includes('Files'))}
          onDragLeave={() => setOver(false)}
          onDrop={drop}
        >
          {children}
        </UnstyledButton>
      )}
    </FileButton>
  );
}
