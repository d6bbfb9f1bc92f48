import { type CarerValues, type Field, fieldEntries } from '../../core/contract/fields.ts';
import { NO_JOBS } from '../../core/plan/between-jobs.ts';
import { type PlanContext, type PlannedRow, Planner } from '../../core/plan/planner.ts';
import { PRACTICE_LISTS } from '../../core/practice/onetouch/contents.ts';
import { type Carer, detailsIn } from '../../core/register/people/carer.ts';
import { recordGiven } from '../../core/register/people/last-given.ts';
import { Matcher } from '../../core/register/people/matcher.ts';
import type { Link } from '../../core/register/people/people.ts';
import { asShown } from '../../core/register/people/shown-carer.ts';
import type { Sighting, Viewpoint } from '../../core/register/people/sightings.ts';

/** The login through which these carers are seen. */
export const USER = 'user office';

/** A carer as the register has them once their full record has been read. With no staff ID, they were typed in by hand. */
export function registered(key: number, values: CarerValues, sighting: Sighting = 'listed'): Carer {
  const shown = fieldEntries({ external_id: '', location: 11, status: 51, ...values });
  return {
    key,
    oneTouchId: String(5000 + key),
    claimed: {},
    fields: Object.fromEntries(
      shown.map(([field, value]) => [field, { seen: { ...asShown(value), sequence: 1 } }]),
    ),
    sightings: { [USER]: sighting },
    lookedUpAt: '2026-01-05T09:00:00.000Z',
    addedAt: null,
    givenBy: {},
    leavings: null,
    leftOutAt: null,
    wasAdded: false,
  };
}

/** A carer for whom imports have given each of these versions in turn. OneTouch has the last, with any `edits` made there. */
export function imported(key: number, versions: CarerValues[], edits: CarerValues = {}): Carer {
  const carer = registered(key, Object.assign({}, ...versions, edits));
  for (const [field, value] of versions.flatMap(fieldEntries))
    recordGiven(carer, field, value, {}, PRACTICE_LISTS);
  return carer;
}

export function linkOf(staffId: string, carerKey: number, asked: Partial<Link> = {}): Link {
  return { staffId, carerKey, isUnused: false, hasComeBack: false, givesStaffId: false, ...asked };
}

/** Matches and plans rows against plain data, as an upsert through a master key unless told otherwise. */
export function planning(
  carers: Carer[],
  { links = [], view, ...settings }: Partial<PlanContext> & { links?: Link[]; view?: Viewpoint } = {},
) {
  const matcher = new Matcher(carers, links, { user: USER, ...view });
  const planner = new Planner({
    operation: 'upsert',
    key: 'master',
    lists: PRACTICE_LISTS,
    decisions: new Map(),
    unanswered: new Set(),
    firstRun: null,
    input: {},
    jobs: NO_JOBS,
    layout: 'payroll',
    showsExternalIds: true,
    mayUpdateById: false,
    resendAll: false,
    sendHeld: false,
    matcher,
    ...settings,
  });
  const plan = (given: CarerValues, facts: Partial<PlannedRow> = {}) => {
    const values = { location: 11, ...given };
    return planner.plan({ values, match: matcher.find(detailsIn(values)), ...facts });
  };
  /** Plans a whole sheet, whose rows are numbered from 2, so that the guards can look across them. */
  const planSheet = (sheet: CarerValues[], facts: Partial<PlannedRow> = {}) => {
    const columns = [...new Set(sheet.flatMap(Object.keys))] as Field[];
    const rows = sheet.map((given, index) => {
      const values = Object.fromEntries(
        Object.entries({ location: 11, ...given }).filter(([, value]) => value !== ''),
      );
      const blanks = columns.filter((field) => !(field in values));
      return { number: index + 2, values, blanks, match: matcher.find(detailsIn(values)), ...facts };
    });
    const doubts = planner.survey(rows);
    return rows.map((row) => planner.plan({ ...row, doubts: doubts.get(row.number) }));
  };
  return { matcher, planner, plan, planSheet };
}
