import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { refuse } from '../../contract/result.ts';
import { refuseFile } from './unreadable.ts';

/** With more to choose from, detection turns João into Joăo. So any other encoding is the person's choice. */
const DETECTED = ['utf-8', 'utf-8-sig', 'cp1252', 'utf-16-le', 'utf-16-be'];

export function decodeText(bytes: Uint8Array, chosen?: string | null): string {
  if (chosen && !iconv.encodingExists(chosen))
    refuse('invalid', `There is no encoding “${chosen}”. Try a name such as utf-8 or windows-1250.`);
  const encoding =
    chosen ?? chardet.detect(bytes, { includeEncodings: DETECTED, maxBytes: bytes.length }).encoding;
  return encoding === null ? refuseFile('unknown') : iconv.decode(bytes, encoding.replace('-SIG', ''));
}
