import { type Field, fieldEntries } from '../contract/fields.ts';
import type { Lookup } from '../onetouch/onetouch.ts';
import type { ReadOptions } from '../onetouch/reads.ts';
import type { CarerIds } from '../onetouch/routes.ts';
import { asPresent, type PresentCarer, writtenSince } from '../register/people/carer.ts';
import type { ShownValue } from '../register/people/shown-carer.ts';
import { whereabouts } from '../register/people/sightings.ts';
import type { StoredRow } from '../store/stored-row.ts';
import { Confirmer } from './confirmer.ts';
import type { RunPlan, RunSession } from './run-plan.ts';
import { safetyCheck } from './safe-route.ts';

export type NotFound = Exclude<Lookup, { kind: 'found' }>;
export type CarerLookup = NotFound | { kind: 'found'; carer: PresentCarer };
export type RowContext = ReturnType<typeof rowContext>;

/** What sending one row can use. `isListProof` means that even after a restart, Muster can tell who was there before. */
export function rowContext(
  session: RunSession,
  plan: RunPlan,
  isListProof: boolean,
  isNearEnd: () => boolean,
) {
  const { run, oneTouch, stopRules, log, store, reader, clock } = session;
  const { planner, matcher, reading } = plan;
  const listed = new Set(matcher.carers.map(({ id }) => id));
  const wereThere = new Set(store.runs.idsAtStart(run.id));
  const registered = (id: string) => store.register.withOneTouchId(store.runs.accountOf(run.id), id);
  return {
    oneTouch,
    planner,
    // Without a list, the carers who were looked up are not everyone.
    isSafe: safetyCheck(reading.wasListed ? matcher.carers : null),
    log,
    isListProof,
    confirmer: new Confirmer(store.rows.countAnswered(run.id), isNearEnd, clock),
    /** The OneTouch IDs with which this session's creates have been answered, each with its row's email. */
    createdIds: new Map<string, string>(),
    /** The emails that this session's creates have had, in lower case. */
    emailsSent: new Set<string>(),
    emailOf: (oneTouchId: string) => registered(oneTouchId)?.fields.primary_email?.seen?.text,
    /** Updates go one at a time until they are known to change the right carer, and to keep what they leave out. */
    needsCare: () => !oneTouch.isUpdateProved || (!oneTouch.learnt.omitted && !run.setup.wholeRecords),
    lists: run.setup.lists,
    /** A carer who turns out to be there already is updated, and not a failure. */
    isUpsert: run.operation === 'upsert',
    /** Updates send all that is known of each carer. */
    wholeRecords: run.setup.wholeRecords,
    /** Aborts when the run stops. No write leaves after that. */
    get sending() {
      return stopRules.signals.sending;
    },
    /** Aborts a little later, which gives rows in flight the time to look up what became of them. */
    get settling() {
      return stopRules.signals.settling;
    },

    /** Looks a carer up, and adds what the register knows of them. */
    async lookUp(key: CarerIds, options: ReadOptions): Promise<CarerLookup> {
      const lookup = await reader.lookUp(oneTouch, key, options);
      if (lookup.kind !== 'found') return lookup;
      const known = asPresent(lookup.record);
      // Only the register knows what a value stands for, where OneTouch has stored it in another form.
      const isKnown = ([field, { text }]: [Field, ShownValue]) => text && text === known.fields[field]?.text;
      const fields = Object.fromEntries(fieldEntries(lookup.carer.fields).filter((one) => !isKnown(one)));
      const believed = { ...known.believed, ...fields };
      return {
        kind: 'found',
        carer: { id: known.id, record: known.record, fields: { ...known.fields, ...fields }, believed },
      };
    },

    /** Whether the list that this session was planned from has the carer. */
    isListed: (oneTouchId: string) => listed.has(oneTouchId),

    /** The fields of a carer that Muster has written since a row's own write. */
    writtenSince(row: StoredRow, oneTouchId: string): Field[] {
      const carer = registered(oneTouchId);
      return carer && row.sequence ? writtenSince(carer, row.sequence) : [];
    },

    /** Whether a carer is known not to be this run's creation. */
    wasThere(oneTouchId: string): boolean {
      const carer = registered(oneTouchId);
      return wereThere.has(oneTouchId) || (carer?.wasAdded === true && whereabouts(carer) !== 'gone');
    },

    /** Says that a row will fail unless a lookup clears it, so that the run does not go past its limit meanwhile. */
    suspect: (row: StoredRow) => stopRules.suspect(row.number),
    noteUnconfirmed: () =>
      store.runs.addNote(
        run.id,
        'Muster tried to read back some of these carers from OneTouch, and could not.',
      ),
    note: (text: string) => store.runs.addNote(run.id, text),
  };
}
