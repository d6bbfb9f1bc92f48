import type { Concern } from '../../contract/directory.ts';
import { type ByField, FIELD_NAMES, FIELDS } from '../../contract/fields.ts';
import { formatReader } from '../../input/checks/read-text.ts';
import { fullName } from './carer.ts';
import { idKey, LIKE_ID, nameKey, personKeys } from './same-person.ts';

type Texts = ByField<string>;

const READERS = FIELD_NAMES.filter((field) => FIELDS[field].kind === 'text').map(
  (field) => [field, formatReader(field, false)] as const,
);

/** What is wrong with one carer's own details. `linkedId` is the staff ID that they are waiting to be given. */
export function ownConcerns(texts: Texts, linkedId: string | undefined): Concern[] {
  const concerns = READERS.flatMap(([field, read]): Concern[] => {
    const { error, warning = error } = texts[field] ? read(texts[field]) : {};
    return warning ? [{ kind: 'malformed', field, message: warning.finding ?? warning.message }] : [];
  });
  if (texts.external_id !== '') return concerns;
  const [kind, message] = linkedId
    ? (['toKeyIn', `They are linked to staff ID ${linkedId}, which OneTouch does not have yet.`] as const)
    : (['noStaffId', 'They have no staff ID, so no spreadsheet can find them.'] as const);
  return [{ kind, field: 'external_id', message }, ...concerns];
}

/** For each carer who looks like another, one of those others. */
export function duplicateConcerns(carers: Texts[]): Map<Texts, Concern> {
  const unnumbered = new Set(carers.flatMap((texts) => (texts.external_id === '' && nameKey(texts)) || []));
  const [first, found] = [new Map<string, Texts>(), new Map<Texts, Concern>()];
  const note = (texts: Texts, other: Texts, reason: string) => {
    const message = `${fullName(other)} (${other.external_id || 'no staff ID'}) has ${reason}.`;
    if (!found.has(texts)) found.set(texts, { kind: 'duplicate', field: null, message });
  };
  for (const texts of carers) {
    const keys = personKeys(texts);
    if (texts.external_id) keys.push({ key: `id:${idKey(texts)}`, reason: LIKE_ID });
    if (unnumbered.has(nameKey(texts))) keys.push({ key: `name:${nameKey(texts)}`, reason: 'the same name' });
    for (const { key, reason } of keys) {
      const other = first.get(key) ?? texts;
      first.set(key, other);
      if (other === texts) continue;
      note(texts, other, reason);
      note(other, texts, reason);
    }
  }
  return found;
}
