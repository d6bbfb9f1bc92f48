import type { ByField, Field } from '../../core/contract/fields.ts';
import type { Import } from '../../core/contract/imports.ts';
import { columnsOf } from '../../core/contract/mapping.ts';

export const USUAL_WIDTH = 130;
const ROOM_FOR_OLD = 1.9;
const WIDEST = 320;
const ID_WIDTH = { least: 84, padding: 22, perCharacter: 9 };
const WIDTHS: ByField<number> = {
  firstname: 94,
  lastname: 104,
  title: 70,
  sex: 84,
  dob: 120,
  date_start: 120,
  postcode: 100,
  phone_mobile: 144,
  primary_email: 240,
  secondary_email: 240,
  address: 200,
  comment: 240,
};

/** Staff IDs differ at the end, so one that is cut short tells nobody apart. */
function idWidth({ mapping, columns }: Import): number {
  const examples = mapping
    .filter(({ field }) => field === 'external_id')
    .flatMap(({ origin }) => columnsOf(origin).flatMap((column) => columns[column]?.examples ?? []));
  const { least, padding, perCharacter } = ID_WIDTH;
  return Math.min(
    Math.max(least, ...examples.map(({ length }) => padding + length * perCharacter)),
    USUAL_WIDTH,
  );
}

/** A column that is `changing` has room for the old value beside the new. */
export function widthOf(field: Field, draft: Import, changing: boolean): number {
  if (field === 'external_id') return idWidth(draft);
  return Math.min((WIDTHS[field] ?? USUAL_WIDTH) * (changing ? ROOM_FOR_OLD : 1), WIDEST);
}
