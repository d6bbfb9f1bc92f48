import { type CarerValues, fieldEntries } from '../../core/contract/fields.ts';
import { type PlanContext, type PlannedRow, Planner } from '../../core/plan/planner.ts';
import { PRACTICE_LISTS } from '../../core/practice/onetouch/contents.ts';
import { type Carer, detailsIn } from '../../core/register/people/carer.ts';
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
    inputs: [],
    leftOutAt: null,
    wasAdded: false,
  };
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
    firstRun: null,
    input: {},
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
  return { matcher, plan };
}
