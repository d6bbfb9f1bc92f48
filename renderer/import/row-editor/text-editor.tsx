import type { CustomCellEditorProps } from 'ag-grid-react';
import { useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { ReviewRow } from '../../../core/contract/review.ts';
import classes from './row-editor.module.css';

/** As in Excel, the key that starts an edit replaces the text. Null when no such key did. */
export function typedText(eventKey: string | null): string | null {
  if (eventKey === 'Backspace') return '';
  return eventKey?.length === 1 ? eventKey : null;
}

/** The grid's own editor takes the keyboard a moment late, and loses a quick typist's first letters. */
export function TextEditor({
  initialValue,
  eventKey,
  colDef,
  onValueChange,
}: CustomCellEditorProps<ReviewRow, string>) {
  const input = useRef<HTMLInputElement>(null);
  const typed = typedText(eventKey);
  const begin = useEffectEvent(() => {
    const box = input.current;
    box?.focus();
    box?.setSelectionRange(typed === null ? 0 : typed.length, box.value.length);
    if (typed !== null) onValueChange(typed);
  });
  useLayoutEffect(() => begin(), []);
  return (
    <input
      ref={input}
      className={classes.input}
      aria-label={colDef.headerName}
      defaultValue={typed ?? initialValue ?? ''}
      onChange={(event) => onValueChange(event.currentTarget.value)}
    />
  );
}
