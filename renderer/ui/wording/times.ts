import { counted } from '../../../core/contract/words.ts';

const momentFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const dayFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

export function moment(iso: string): string {
  return momentFormat.format(new Date(iso));
}

/** The day of a moment, on this computer's calendar. */
export function dayOf(iso: string): string {
  return new Date(iso).toLocaleDateString('en-GB', { dateStyle: 'medium' });
}

/** `1990-02-03` as "3 February 1990", which cannot be read the wrong way round. */
export function dayInWords(isoDate: string): string {
  return dayFormat.format(new Date(isoDate));
}

export function roughly(seconds: number): string {
  if (seconds < 5) return 'a few seconds';
  if (seconds < 55) return `about ${Math.ceil(seconds / 5) * 5} seconds`;
  if (seconds < 90 * 60) return `about ${counted(Math.round(seconds / 60), 'minute')}`;
  return `about ${counted(Math.round(seconds / 3600), 'hour')}`;
}
