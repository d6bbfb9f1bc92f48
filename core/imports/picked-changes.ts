import { carerFilterSchema } from '../contract/directory.ts';
import {
  type ByField,
  FIELD_NAMES,
  FIELDS,
  type Field,
  fieldEntries,
  REQUIRED_FIELDS,
} from '../contract/fields.ts';
import type { Import } from '../contract/imports.ts';
import type { CallInput } from '../contract/index.ts';
import type { Mapping } from '../contract/mapping.ts';
import { refuse } from '../contract/result.ts';
import { writeCsv } from '../input/sheets/write-csv.ts';
import type { Entry, Listing } from '../register/listing/listing.ts';
import { fullName } from '../register/people/carer.ts';
import { isArchived } from '../register/people/shown-carer.ts';
import type { Choices } from './draft/draft-store.ts';
import type { Imports } from './imports.ts';

// A change that is made on a screen is a small import, so it is checked, sent and undone as any other is.

const STAFF_ID: Mapping[number] = { field: 'external_id', origin: { kind: 'column', column: 0 } };

async function openPicked(
  imports: Imports,
  fileName: string,
  rows: string[][],
  choices: Pick<Choices, 'connectionId' | 'operation' | 'mapping' | 'picked'>,
): Promise<Import> {
  const beginning = { choices: { ...choices, step: 'review', headingRow: 0 } } as const;
  return (await imports.open({ fileName, bytes: writeCsv(rows) }, false, beginning)).view();
}

/** The names in each row are only there to be read. They are not mapped, since they may have changed in OneTouch. */
function openUpdate(imports: Imports, connectionId: string, name: string, chosen: Entry[], mapping: Mapping) {
  const rows = chosen
    .filter(({ texts }) => texts.external_id)
    .map(({ texts }) => REQUIRED_FIELDS.map((field) => texts[field] ?? ''));
  if (rows.length === 0)
    refuse('invalid', 'A carer with no staff ID can be changed only in OneTouch itself.');
  const withoutId = chosen.filter(({ texts }) => !texts.external_id).map(({ texts }) => fullName(texts));
  return openPicked(imports, name, rows, {
    connectionId,
    operation: 'update',
    mapping,
    picked: { withoutId },
  });
}

/** Makes one row of all the fixes for each carer. A carer who is in OneTouch keeps any name that no fix changes. */
function fixFindings(
  imports: Imports,
  listing: Listing,
  { connectionId, fixes }: { connectionId: string; fixes: ByField<string>[] },
): Promise<Import> {
  const everyone = listing.matching(carerFilterSchema.parse({}));
  const known = new Map(everyone.map(({ texts }) => [texts.external_id, texts]));
  const byId = new Map<string | undefined, ByField<string>>();
  for (const fix of fixes) {
    const { firstname, lastname } = known.get(fix.external_id) ?? {};
    byId.set(fix.external_id, { firstname, lastname, ...byId.get(fix.external_id), ...fix });
  }
  const carers = [...byId.values()];
  const fields = FIELD_NAMES.filter((field) => carers.some((carer) => carer[field]));
  const mapping: Mapping = fields.map((field, column) => ({ field, origin: { kind: 'column', column } }));
  const rows = carers.map((carer) => fields.map((field) => carer[field] ?? ''));
  const choices = { connectionId, operation: 'upsert' as const, mapping, picked: { withoutId: [] } };
  return openPicked(imports, 'Changes from a comparison', rows, choices);
}

/** Gives several carers one entry of a list, such as an area. */
function changeCarers(
  imports: Imports,
  listing: Listing,
  { connectionId, carers, field, to }: { connectionId: string; carers: number[]; field: Field; to: number },
): Promise<Import> {
  const { label } = FIELDS[field];
  const entry =
    listing.lists[field]?.find(({ id }) => id === to) ??
    refuse(
      'notFound',
      `OneTouch no longer has that ${label.toLowerCase()}. Refresh the carers, then choose again.`,
    );
  // Result files repeat this text, so it is the entry's name unless another entry has the same one.
  const sendAs = listing.lists[field]?.some((one) => one !== entry && one.name === entry.name)
    ? 'id'
    : 'name';
  const name = isArchived(entry, listing.lists)
    ? `Archive as ${entry.name}`
    : `Change ${label.toLowerCase()} to ${entry.name}`;
  return openUpdate(imports, connectionId, name, listing.withKeys(carers), [
    STAFF_ID,
    { field, origin: { kind: 'fixed', text: String(entry[sendAs]) }, sendAs, forExisting: true },
  ]);
}

interface Edit {
  connectionId: string;
  carer: number;
  typed: ByField<string>;
  importId?: string;
}

/** Gives one carer the values that a person has typed. */
async function editCarer(imports: Imports, listing: Listing, edit: Edit): Promise<Import> {
  const { connectionId, carer, typed, importId } = edit;
  const edited = fieldEntries(typed).map(([field, text]): Mapping[number] => {
    if (!text.trim()) refuse('invalid', `${FIELDS[field].label} can be emptied only in OneTouch itself.`);
    return { field, origin: { kind: 'fixed', text }, forExisting: true };
  });
  const mapping = [STAFF_ID, ...edited];
  if (importId) return (await imports.get(importId)).choose({ mapping });
  return openUpdate(imports, connectionId, 'Edited by hand', listing.withKeys([carer]), mapping);
}

export function openPickedChange(imports: Imports, listing: Listing, change: CallInput<'carers.change'>) {
  if ('typed' in change) return editCarer(imports, listing, change);
  return 'fixes' in change ? fixFindings(imports, listing, change) : changeCarers(imports, listing, change);
}
