import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { refuseFile } from './unreadable.ts';

export function decodeText(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: ['utf-8', 'cp1252', 'utf-16'],
    maxBytes: bytes.length,
  });
  return encoding === null ? refuseFile('unknown') : iconv.decode(bytes, encoding);
}
