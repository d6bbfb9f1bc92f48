import type { Page } from '@playwright/test';
import { press, visit } from './actions.ts';

const FIRST_NAMES = [
  'Una',
  'Tom',
  'Eve',
  'Kofi',
  'Orla',
  'Ivan',
  'Mei',
  'Declan',
  'Priya',
  'Sam',
  'Zoë',
  'Hugh',
];

/** A sheet of up to twelve made-up carers, S1 onwards. `mobile` is all of each number but its last two digits. */
export function staff(count: number, { mobile = '07700 9001' } = {}): string[] {
  const rows = FIRST_NAMES.slice(0, count).map((name, index) => {
    const ending = String(index + 1).padStart(2, '0');
    return `S${index + 1},${name},Testa,${mobile}${ending},07700 9005${ending},Northfield`;
  });
  return ['Staff ID,First name,Surname,Mobile,Emergency Contact Phone,Location', ...rows];
}

export async function openRun(page: Page, fileName: string): Promise<void> {
  await visit(page, 'Runs');
  await press(page, fileName);
}

/** Picks one of a row of views. */
export function choose(page: Page, view: string): Promise<void> {
  return page.getByRole('radiogroup').getByText(view, { exact: true }).click();
}
