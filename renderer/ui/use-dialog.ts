import { useRef, useState } from 'react';

/**
 * For a dialog that is mounted only while open, so that nothing typed in it outlives it.
 * Closing puts the keyboard back where it was.
 */
export function useDialog<Subject = true>(initial?: Subject) {
  const [subject, setSubject] = useState<Subject | null>(initial ?? null);
  const opener = useRef<Element | null>(null);
  return {
    subject,
    open(about: Subject) {
      opener.current = document.activeElement;
      setSubject(about);
    },
    close() {
      setSubject(null);
      if (opener.current instanceof HTMLElement) opener.current.focus();
    },
  };
}
