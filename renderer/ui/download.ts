import type { SavedFile } from '../../core/contract/call.ts';
import type { CallName, CallOutput } from '../../core/contract/index.ts';
import { useAction } from '../shell/engine/calls.ts';
import { announceFailure } from './failure.tsx';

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

type FileCall = { [Name in CallName]: CallOutput<Name> extends SavedFile ? Name : never }[CallName];

/** An action that asks the engine for a file and saves it, or says why it could not. */
export function useDownload<Name extends FileCall>(name: Name, queue?: string) {
  return useAction(name, { queue, onDone: (file) => download(file as SavedFile), onError: announceFailure });
}
