import type { Concern } from '../../contract/directory.ts';
import { type ByField, FIELD_NAMES, FIELDS } from '../../contract/fields.ts';
import { formatReader } from '../../input/checks/read-text.ts';
import { areToldApart, type Decisions } from '../../plan/decisions.ts';
import { type Carer, detailsOf, fullName, idsOf } from '../people/carer.ts';
import type { Evidence } from '../people/matching/evidence.ts';
import { likelyPairs } from '../people/matching/people-index.ts';
import { describeEvidence } from '../people/matching/reasons.ts';

const READERS = FIELD_NAMES.filter((field) => FIELDS[field].kind === 'text').map(
  (field) => [field, formatReader(field, false)] as const,
);

/** What is wrong with one carer's own details. `linkedId` is the staff ID that they are waiting to be given. */
export function ownConcerns(texts: ByField<string>, linkedId: string | undefined): Concern[] {
  const concerns = READERS.flatMap(([field, read]): Concern[] => {
    const { error, warning = error } = texts[field] ? read(texts[field]) : {};
    return warning ? [{ kind: 'malformed', field, message: warning.finding ?? warning.message }] : [];
  });
  if (texts.external_id !== '') return concerns;
  const [kind, message] = linkedId
    ? (['toKeyIn', `Key staff ID ${linkedId} into their record in OneTouch.`] as const)
    : (['noStaffId', 'They have no staff ID, so they can be changed only in OneTouch itself.'] as const);
  return [{ kind, field: 'external_id', message }, ...concerns];
}

/** For each carer who looks like others, a concern that names each of them. */
export function duplicateConcerns(carers: Carer[], decisions: Decisions): Map<Carer, Concern[]> {
  const found = new Map<Carer, Concern[]>();
  const note = (carer: Carer, other: Carer, evidence: Evidence) => {
    const [ours, theirs] = [detailsOf(carer), detailsOf(other)];
    const who = `${fullName(theirs)} (${theirs.external_id || 'no staff ID'})`;
    const message = `This may be the same person as ${who}. ${describeEvidence(evidence, ours, theirs)}`;
    found.set(carer, [...(found.get(carer) ?? []), { kind: 'duplicate', field: null, message }]);
  };
  for (const { one, other, evidence } of likelyPairs(carers, (carer) => detailsOf(carer))) {
    if (areToldApart(decisions, idsOf(one), idsOf(other))) continue;
    note(one, other, evidence);
    note(other, one, evidence);
  }
  return found;
}
