import type { SavedFile } from '../../core/contract/call.ts';

/** Long enough for the download to have taken hold of the file. */
const KEEP_URL_MS = 60_000;

/** The host asks where to put it. */
export function download({ name, bytes }: SavedFile): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([new Uint8Array(bytes)], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}
