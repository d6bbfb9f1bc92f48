import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { refuse } from '../../contract/result.ts';
import { refuseFile } from './unreadable.ts';

/** With more to choose from, detection turns João into Joăo. So any other encoding is the person's choice. */
const DETECTED = ['ascii', 'utf-8', 'utf-8-sig', 'cp1252', 'utf-16-le', 'utf-16-be'];

/**
 * `chosen` is a person's choice of encoding, which is used whatever the bytes are. `isGuessed` says that the bytes are
 * not Unicode, so nothing in them shows which alphabet they are in.
 */
export function decodeText(bytes: Uint8Array, chosen?: string | null) {
  const detected =
    chosen ?? chardet.detect(bytes, { includeEncodings: DETECTED, maxBytes: bytes.length }).encoding;
  const isGuessed = !chosen && !/^(utf|ascii)/i.test(detected ?? '');
  const encoding = detected?.replace('-SIG', '') || refuseFile('unknown');
  if (!iconv.encodingExists(encoding))
    refuse('invalid', `There is no encoding “${encoding}”. Try a name such as utf-8 or windows-1250.`);
  // The library would drop a UTF-8 mark too, but only after the mark had made every character take two bytes of memory.
  const content = detected === 'UTF-8-SIG' ? bytes.subarray(3) : bytes;
  return { text: iconv.decode(content, encoding), isGuessed };
}
