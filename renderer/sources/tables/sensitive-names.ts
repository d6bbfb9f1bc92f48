import { isSensitiveHeading } from '../../ui/mask.ts';

/** An API writes "NI number" as `niNumber` or `ni-number`. */
export function looksSensitive(name: string): boolean {
  return isSensitiveHeading(name.replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4'));
}

/** A table called `employees_bank_accounts` is sensitive throughout, but for Muster's own columns. */
export function isSensitiveColumn(table: string, column: string): boolean {
  return !column.startsWith('_') && looksSensitive(`${table} ${column}`);
}
