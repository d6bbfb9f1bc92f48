import { PRACTICE_ADDRESS } from '../../contract/connections.ts';
import type { Field } from '../../contract/fields.ts';
import type { Erasure } from '../../contract/history.ts';
import { refuse } from '../../contract/result.ts';
import type { ResultKind } from '../../contract/runs.ts';
import { counted } from '../../contract/words.ts';
import { areToldApart } from '../../plan/decisions.ts';
import type { FolderServices } from '../../store/folder-services.ts';
import type { StoredCarer } from '../../store/register-store.ts';
import type { StoredRun } from '../../store/run-store.ts';
import type { Store } from '../../store/store.ts';
import { inputOf, isWritten, type StoredRow, textOf } from '../../store/stored-row.ts';
import { type Carer, detailsIn, detailsOf, identityOf, idsOf } from '../people/carer.ts';
import { isLikely } from '../people/matching/evidence.ts';
import { People } from '../people/people.ts';
import { whereabouts } from '../people/sightings.ts';
import { historyCarer } from './carer-changes.ts';

/** With a whole name, any of these says that a row is one person's. */
const DETAILS: Field[] = [
  'external_id',
  'ni_number',
  'pps',
  'primary_email',
  'phone_mobile',
  'bank_account_number',
];

/** A person to be taken out of unfinished imports. */
export type Erased = ReturnType<typeof asErased>;

/** What an erasure needs from the rest of the engine. */
export interface EraserServices extends FolderServices {
  backups: { clearScratch(): void };
  writer: { stored(id: string): StoredRun; running(): StoredRun[] };
  imports: { discardFixesOf(runIds: string[]): Promise<void>; erase(person: Erased): Promise<void> };
  sources: { namesWithTables(): string[] };
  practice: { removeCarer(oneTouchId: string): Promise<void> };
}

/** Removes a run's records, and says what it could not reach. */
export async function eraseRun(
  services: EraserServices,
  id: string,
  forgetCarers: boolean,
): Promise<Erasure> {
  const { runs, rows, unchanged, register, attempts } = services.store;
  const erased = withRetriesAndUndos(runs, services.writer.stored(id).firstRunId);
  refuseWhileSending(services);
  await services.imports.discardFixesOf(erased.map((run) => run.id));
  const keys = erased.flatMap((run) => rows.carerKeys(run.id));
  services.store.together(() => {
    refuseWhileSending(services);
    for (const run of erased) {
      runs.remove(run.id);
      attempts.forgetRun(run.id);
    }
    const inOtherRuns = new Set(forgetCarers ? unchanged.carerKeys() : keys);
    for (const carer of register.withoutRows(keys.filter((key) => !inOtherRuns.has(key))))
      forget(services.store, carer, []);
    register.prune();
  });
  const kept = [...new Set(keys)].filter((key) => register.find(key)).length;
  const remembered =
    `Muster still remembers ${counted(kept, 'carer')} from this run, with what it last sent them, ` +
    'so that the next import is right. Each carer can be erased from their page in Carers.';
  const copies = erased.flatMap((run) => copiesOf(run, ['failed', 'written']));
  return { elsewhere: kept > 0 ? [...copies, remembered] : copies, alsoIn: [] };
}

/** Removes a person's records, and says what it could not reach. */
export async function eraseCarer(services: EraserServices, carer: StoredCarer): Promise<Erasure> {
  const { runs, rows, accounts } = services.store;
  refuseWhileSending(services);
  const { strays, doubtful } = straysOf(services.store, carer);
  const theirs = [carer, ...strays].flatMap(({ key }) => rows.about(key));
  const alsoIn = inOtherAccounts(services.store, carer);
  const person = asErased(services.store, carer, strays, theirs);
  await services.imports.erase(person);
  if (carer.oneTouchId && accounts.get(carer.accountId)?.address === PRACTICE_ADDRESS)
    await services.practice.removeCarer(carer.oneTouchId);

  services.store.together(() => {
    refuseWhileSending(services);
    for (const stray of strays) forget(services.store, stray, []);
    forget(services.store, carer, theirs);
    for (const name of person.names) if (name.every(Boolean)) runs.eraseName(name.join(' '));
  });
  const copies = theirs.flatMap((row) => {
    // A row that is waiting to be tried again was among the failed when its files were written.
    const hasFailed = row.exchange || row.outcome === 'failed';
    const kinds: ResultKind[] = isWritten(row) ? ['written'] : hasFailed ? ['failed'] : [];
    return runs.partsOf({ id: row.firstRunId, withRetries: true }).flatMap((run) => copiesOf(run, kinds));
  });
  // A look-alike may be somebody else, so only a person can say that it should go.
  const kept = doubtful
    .flatMap(({ key }) => rows.about(key))
    .map(
      ({ externalId, runId }) =>
        `Staff ID ${externalId} in ${runs.find(runId)?.fileName} looked like this carer. If they are the same person, erase that staff ID too.`,
    );
  return { elsewhere: [...copies, ...kept], alsoIn };
}

/** People who are not in OneTouch, such as those known only from failed rows, who are most probably this carer. */
function straysOf({ register, rows, links, decisions }: Store, carer: StoredCarer) {
  const everyone = register.of(carer.accountId);
  const isStray = (one: Carer) => one.key !== carer.key && whereabouts(one, { mayOmit: true }) === 'gone';
  // A row may have the carer's former name, or a slip in one of their other staff IDs.
  const arrived = rows.about(carer.key).filter(({ state, kind }) => state === 'done' && kind === 'input');
  const texts = new Set(arrived.map(({ values }) => JSON.stringify(detailsIn(values))));
  const former = [...texts].map((text) => ({ ...carer, fields: {}, claimed: JSON.parse(text) }));
  const people = new People(
    [...everyone.filter((one) => !isStray(one)), ...former],
    links.of(carer.accountId),
  );
  const answers = decisions.of(carer.accountId);
  const found = { strays: [] as StoredCarer[], doubtful: [] as StoredCarer[] };
  for (const stray of everyone.filter(isStray)) {
    const versions = [detailsOf(stray), ...rows.about(stray.key).map(({ values }) => detailsIn(values))];
    const likely = versions
      .map((one) => people.likeliestFor(one))
      .filter((one) => one?.person.key === carer.key);
    if (likely.length > 0 && !areToldApart(answers, idsOf(stray), idsOf(carer)))
      found[likely.some((one) => one?.isSure) ? 'strays' : 'doubtful'].push(stray);
  }
  return found;
}

/** A sheet is often tried on the practice account before it is sent to the real one. */
function inOtherAccounts(store: Store, carer: StoredCarer): Erasure['alsoIn'] {
  const { accounts, register } = store;
  return accounts.withCarers().flatMap(({ id }) => {
    const people = new People(id === carer.accountId ? [] : register.of(id));
    return people
      .lookalikes(detailsOf(carer))
      .filter(({ evidence }) => isLikely(evidence))
      .map(({ person }) => historyCarer(register.get(person.key), store));
  });
}

/** An undo holds the same details as the run that it undid. */
function withRetriesAndUndos(runs: Store['runs'], firstRunId: string): StoredRun[] {
  const undos = runs.undosOf(firstRunId).flatMap((undo) => withRetriesAndUndos(runs, undo.firstRunId));
  return [...runs.partsOf({ id: firstRunId, withRetries: true }), ...undos];
}

function asErased({ register, links }: Store, carer: StoredCarer, strays: StoredCarer[], rows: StoredRow[]) {
  const identity = identityOf(carer);
  const details = DETAILS.flatMap((field) => [
    identity[field],
    ...(carer.fields[field]?.given ?? []).map(({ text }) => text),
    ...rows.flatMap((row) => [textOf(row, field), inputOf(row, field)]),
  ]);
  const names = [
    identity,
    ...rows.map((row) => ({ firstname: textOf(row, 'firstname'), lastname: textOf(row, 'lastname') })),
  ];
  return {
    carer,
    accountId: carer.accountId,
    /** The rest of their account's people, and its links, which say whose a mapped row is. */
    register: register
      .packed(carer.accountId)
      .filter(({ key }) => !strays.some((stray) => stray.key === key)),
    links: links.of(carer.accountId),
    /** Empty unless they are in OneTouch under a staff ID. */
    staffId: (carer.oneTouchId && identity.external_id) || '',
    /** Each first name and surname that they have gone by. */
    names: names.map(({ firstname = '', lastname = '' }): [string, string] => [firstname, lastname]),
    /** Staff IDs, numbers and addresses that they have had. */
    details: details.flatMap((detail) => detail || []),
    /** Their rows in runs. */
    rows: rows.map(({ firstRunId, firstRunNumber }) => ({ firstRunId, firstRunNumber })),
  };
}

function forget({ register, rows, decisions, links }: Store, carer: StoredCarer, theirs: StoredRow[]): void {
  const { key, accountId } = carer;
  const linked = links.of(accountId).flatMap((link) => (link.carerKey === key ? link.staffId : []));
  register.remove(key);
  rows.eraseQuotes(carer);
  for (const { externalId, holds } of theirs) decisions.save(accountId, externalId, holds, null);
  const staffIds = [identityOf(carer).external_id ?? '', ...linked, ...theirs.map((row) => row.externalId)];
  for (const staffId of new Set(staffIds))
    if (register.withStaffId(accountId, staffId).length === 0) decisions.forget(accountId, staffId);
}

/** Rewriting the database would stall a run, and could take a row from under it. */
export function refuseWhileSending(services: EraserServices): void {
  if (services.writer.running().length > 0) refuse('busy', 'Wait for the run under way to end.');
}

function copiesOf({ files, deliveries }: StoredRun, kinds: ResultKind[]): string[] {
  return [
    ...kinds.flatMap((kind) =>
      files[kind]
        ? `The result file ${files[kind]} may still hold these details, so delete it yourself.`
        : [],
    ),
    ...deliveries
      .filter(({ kind, problem }) => kinds.includes(kind) && problem === null)
      .map(
        ({ path, destinationName }) =>
          `The result file ${path} in “${destinationName}” may still hold these details, so delete it yourself.`,
      ),
  ];
}
