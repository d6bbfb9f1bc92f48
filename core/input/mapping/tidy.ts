import type { Field } from '../../contract/fields.ts';
import type { TidyStep } from '../../contract/mapping.ts';
import { isNoStaffId } from '../checks/cell-kinds.ts';
import { isPhone } from '../checks/formats.ts';
import { properCase } from './proper-case.ts';

const DIGITS = /[+(]{0,2}\d+/g;
const BETWEEN_PHONES = /[\p{L};,|&\n]|\s[/-]\s/u;
const FEWEST_DIGITS = 8;

/** The numbers in a cell, without any words around them. A space or a stroke parts two only after a whole one. */
export function splitPhones(text: string): string[] {
  const phones: string[] = [];
  let [start, end] = [0, 0];
  for (const { 0: digits, index } of text.matchAll(DIGITS)) {
    const isNext =
      end === 0 ||
      BETWEEN_PHONES.test(text.slice(end, index)) ||
      (/^[0+(]/.test(digits) && isPhone(text.slice(start, end).replace('/', '')));
    if (isNext) start = index;
    else phones.pop();
    end = index + digits.length;
    phones.push(text.slice(start, end));
  }
  return phones.filter((phone) => phone.replace(/\D/g, '').length >= FEWEST_DIGITS);
}

function apply(step: TidyStep, text: string, field: Field): string {
  switch (step.kind) {
    case 'properCase':
      return properCase(text, field);
    case 'upperCase':
      return text.toUpperCase();
    case 'prefix': {
      // Neither 901 nor NORRIS1 has a prefix already, in its 9 or its N.
      const runsOn = /^\d+$/.test(step.text) || /^\p{L}{2}/u.test(text.slice(step.text.length - 1));
      const hasIt = !runsOn && text.toLowerCase().startsWith(step.text.toLowerCase());
      return hasIt || isNoStaffId(text) ? text : step.text + text;
    }
    case 'pad':
      return /^\d+$/.test(text) ? text.padStart(step.length, '0') : text;
    case 'replace':
      return text.split(step.find).join(step.replaceWith).trim();
    case 'firstPhone': {
      const [first = text, second] = splitPhones(text);
      return second ? first : text;
    }
    case 'secondPhone':
      return splitPhones(text)[1] ?? '';
  }
}

/** Excel's errors and shortened numbers must still be seen for what they are. */
const DAMAGED = /^#[A-Z#]|^\d(\.\d+)?E\+\d+$/;

export function tidied(text: string, steps: TidyStep[], field: Field): string {
  return DAMAGED.test(text) ? text : steps.reduce((sofar, step) => sofar && apply(step, sofar, field), text);
}
