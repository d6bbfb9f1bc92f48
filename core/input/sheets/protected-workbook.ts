import { Refusal, refuse } from '../../contract/result.ts';
import { checkLimit } from './limits.ts';
import { refuseFile } from './unreadable.ts';
import { asBuffer } from './zip.ts';

/** What an xls workbook begins with, and an xlsx one that has a password. */
export const COMPOUND_FILE = '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1';
/** Excel opens a workbook with this password unasked. It uses it for one that is only protected against changes. */
const EXCELS_OWN = 'VelvetSweatshop';

export function mayBeProtected(bytes: Uint8Array): boolean {
  return asBuffer(bytes).toString('latin1', 0, COMPOUND_FILE.length) === COMPOUND_FILE;
}

/** A workbook's bytes, decrypted if it has a password. */
export async function unlockWorkbook(bytes: Uint8Array, password: string | undefined): Promise<Uint8Array> {
  checkLimit('fileBytes', bytes.length);
  const { decrypt, isEncrypted } = (await import('officecrypto-tool')).default;
  const attempt = (one: string) =>
    decrypt(asBuffer(bytes), { password: one }).catch((error) =>
      /password is incorrect/i.test(String(error)) ? null : refuseFile('password'),
    );
  try {
    if (!isEncrypted(asBuffer(bytes))) return bytes;
    return (
      (password ? await attempt(password) : null) ??
      (await attempt(EXCELS_OWN)) ??
      refuse(
        'needsPassword',
        password
          ? 'That is not this workbook’s password. Check its capitals, or ask whoever sent the workbook.'
          : 'This workbook is protected by a password.',
      )
    );
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // Reading the workbook will say what is wrong with it.
    return bytes;
  }
}
