import type { Field } from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import { counted } from '../contract/words.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import { idsToTry } from '../onetouch/routes.ts';
import { Planner } from '../plan/planner.ts';
import type { ListFacts } from '../register/carer-reader.ts';
import { detailsIn, idsOf } from '../register/people/carer.ts';
import { Matcher } from '../register/people/matcher.ts';
import type { StoredRun } from '../store/run-store.ts';
import type { WriterServices } from './active-run.ts';
import { droppedFromList, openRowOfNextFile } from './later-work.ts';
import type { Meter } from './meter.ts';
import type { RunLog } from './run-log.ts';
import type { StopRules } from './stop-rules.ts';
import { type Survey, survey } from './survey.ts';

/** A preview's reading serves its run for this long. Every update still looks its carer up just before it goes. */
const READING_LASTS_MS = 10 * 60_000;
const LIST_LOST: Stop = {
  code: 'unavailable',
  message:
    'OneTouch’s list of carers could not be read this time, so new rows could not be checked for duplicates. ' +
    'Carry on with the run when OneTouch is working again.',
};
const OTHER_ACCOUNT: Stop = {
  code: 'otherAccount',
  message:
    'This login does not show the carers that the run was started with, so it may be another agency’s. ' +
    'Nothing more was sent. Add the run’s original login again in Connections, then carry on.',
};

/** What a run's import read of the account. If it `isPreview`, time has passed since, while a person looked at it. */
export type EarlierReading = ListFacts & { isPreview: boolean };

/** One stretch of sending, from a start or a resume until the run finishes or stops. */
export interface RunSession extends WriterServices {
  /** Its setup includes the answers that were given for this session. */
  run: StoredRun;
  log: RunLog;
  oneTouch: OneTouch;
  stopRules: StopRules;
  meter: Meter;
  reading?: EarlierReading;
  /** How many rows it may send. */
  limit: number;
}

export interface RunPlan extends Survey {
  planner: Planner;
  matcher: Matcher;
  reading: ListFacts;
}

/** Works out what a session has to send. Null is a stop, whose reason is left with the stop rules. */
export async function planRun(session: RunSession): Promise<RunPlan | null> {
  const { run, oneTouch, stopRules, meter, store, register, reader, clock } = session;
  const operation = run.operation === 'undo' ? 'update' : run.operation;
  const hasLater = store.runs.hasLater(run);

  function planFrom(reading: ListFacts): RunPlan | null {
    const accountId = register.accountOf(oneTouch.loginKey);
    if (accountId !== store.runs.accountOf(run.id)) return stop(OTHER_ACCOUNT);
    const { carers, links, ...remembered } = register.remembered(accountId);
    const matcher = new Matcher(carers, links, reading.view);
    const planner = new Planner({
      ...run.setup,
      ...reading,
      ...remembered,
      input: run.setup.input ?? {},
      firstRun: { id: run.setup.failedInRunId ?? run.firstRunId, sinceSequence: run.setup.sinceSequence },
      laterValues: hasLater ? (key) => openRowOfNextFile(key, run, store)?.values : undefined,
      operation,
      key: oneTouch.settings.key,
      matcher,
      ownCreations: store.rows.creations(run.id),
    });
    const unsent = store.rows.unsent(run.id);
    const dropped = hasLater ? droppedFromList(unsent, store) : [];
    const surveyed = survey(unsent, planner, matcher, new Set(dropped.map(({ number }) => number)));
    return { ...surveyed, planner, matcher, reading };
  }

  function stop(why: Stop | null): null {
    if (why) stopRules.stopWith(why);
    return null;
  }

  /** Somebody may have been typed in since a preview, so nobody is added on the strength of one. */
  function planFromEarlier(reading: EarlierReading): RunPlan | null {
    const ageMs = clock.now().getTime() - reading.atMs;
    // Starting the run moved the order of events on by one. Any more means that something has been written since.
    const isCurrent =
      ageMs >= 0 && ageMs < READING_LASTS_MS && store.register.sequence() === reading.sequence + 1;
    const plan = isCurrent ? planFrom(reading) : null;
    const needsFresh = reading.note !== null || plan?.tasks.some(({ kind }) => kind === 'create');
    return reading.isPreview && needsFresh ? null : plan;
  }

  async function planAfresh(): Promise<RunPlan | null> {
    meter.activity = 'Reading the carers who are already in OneTouch.';
    const rows = store.rows
      .unsent(run.id)
      .flatMap(({ values, kind }) => (kind === 'input' ? detailsIn(values) : []));
    const reading = await reader.readList(oneTouch, stopRules.signals.sending, () => ({ operation, rows }));
    return reading.kind === 'halted' ? stop(reading.stop) : planFrom(reading);
  }

  /** The guards must see every change before any is sent, so the carers who are known only in part are read first. */
  async function compared(plan: RunPlan): Promise<RunPlan | null> {
    const { tasks, settled, reading, matcher } = plan;
    const partlyKnown = tasks.flatMap(({ carer, needsLookup }) => (needsLookup && carer) || []);
    // What an earlier lookup saw may have been put right since, and the list would never say so.
    const toReread = settled.flatMap(([{ match, facts }, { holds = [] }]) => {
      const carer = matcher.carerOf(match);
      const isUnlisted = (field: Field) =>
        carer?.record.fields[field]?.seen && !reading.fields.includes(field);
      const isDue = facts.isDueReading || holds.some(({ fields }) => fields.some(isUnlisted));
      return carer && isDue ? carer : [];
    });
    const keys = [...partlyKnown, ...toReread].map(({ record }) => idsOf(record));
    if (keys.length === 0) return plan;
    const onProgress = (done: number) => {
      meter.activity = `Comparing ${counted(keys.length - done, 'more carer')} with OneTouch. Nothing is being changed.`;
    };
    onProgress(0);
    const halted = await reader.lookUpEach(oneTouch, keys, stopRules.signals.sending, onProgress);
    return halted ? stop(halted.stop) : planFrom(plan.reading);
  }

  /** A login that is refused the list may still add carers, but not ones that the list was relied on for. */
  function needsList({ tasks }: RunPlan): boolean {
    const wasRead = run.setup.wasListRead || store.runs.idsAtStart(run.id) !== null;
    return wasRead && tasks.some(({ kind, row }) => kind === 'create' && !row.intent);
  }

  const first =
    (session.reading && planFromEarlier(session.reading)) ?? (stopRules.stop ? null : await planAfresh());
  if (!first || stopRules.stop) return null;
  if (!first.reading.wasListed && needsList(first)) return stop(LIST_LOST);
  if (first.reading.wasListed) oneTouch.knowOf(idsToTry(first.matcher.carers));
  return compared(first);
}
