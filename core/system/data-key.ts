import { createHash, randomBytes } from 'node:crypto';
import { refuse } from '../contract/result.ts';

/** 256 random bits, in hexadecimal. Only this file makes one, so it is safe to put in a pragma. */
export type DataKey = string & { readonly brand: 'DataKey' };

export function newKey(): DataKey {
  return randomBytes(32).toString('hex') as DataKey;
}

/** The recovery key: the same key in groups of capitals, for a person to write down. */
export function writtenKey(key: DataKey): string {
  return key.toUpperCase().replace(/(.{8})(?!$)/g, '$1-');
}

/** `what` names where the text came from, which is never quoted. */
export function readKey(text: string, what: string): DataKey {
  const digits = text.replace(/[\s-]/g, '').toLowerCase();
  return /^[\da-f]{64}$/.test(digits)
    ? (digits as DataKey)
    : refuse(
        'locked',
        `${what} is not a recovery key, which has 64 of the digits 0 to 9 and letters A to F.`,
      );
}

/** Tells one key from another, and gives nothing away. */
export function idOfKey(key: DataKey): string {
  return createHash('sha256').update(`Muster data key ${key}`).digest('hex').slice(0, 20);
}

/** Without the letters that could be read as digits. */
const CODE_CHARACTERS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const CODE_LENGTH = 20;

/** 100 random bits, in groups that can be read out, such as 7K2M-X9QD-…. */
export function newCode(): string {
  const characters = [...randomBytes(CODE_LENGTH)].map(
    (byte) => CODE_CHARACTERS[byte % CODE_CHARACTERS.length],
  );
  return characters.join('').replace(/(.{4})(?!$)/g, '$1-');
}

export function keyOfCode(code: string): DataKey {
  const characters = code.toUpperCase().replace(/[\s-]/g, '').replace(/O/g, '0').replace(/[IL]/g, '1');
  return createHash('sha256').update(`Muster hand-over ${characters}`).digest('hex') as DataKey;
}
