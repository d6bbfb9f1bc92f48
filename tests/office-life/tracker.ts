// The recruitment tracker: the office's second input, which has some of payroll's people and a few of its fields.
import { csvOf } from '../support/csv-file.ts';
import { describePerson, type Export, type Line, nameIn, type Person, TAG } from './payroll.ts';
import type { World } from './world.ts';

const FEWEST_ROWS = 4;

function lineFor(person: Person, town: string): Line {
  const { external_id, firstname, lastname, dob, location } = person.truth;
  const texts = { external_id, firstname, lastname, dob, town, location, [TAG]: person.tag };
  return { person, texts, truth: { ...texts }, leavingDate: '' };
}

/** The next export, with one recruit whom payroll does not have yet. Some of its towns are not payroll's. */
export function nextTracker(world: World): Export {
  const { payroll, records, dice, trackerFiles } = world;
  const towns = new Map(trackerFiles.at(-1)?.lines.map(({ person, texts }) => [person, texts.town]));
  const isPlain = (person: Person) =>
    !person.leavingDate &&
    nameIn(person.truth).split(' ').length === 2 &&
    records.of(person)?.external_id === person.truth.external_id;
  const able = dice.shuffled(payroll.staff.filter(isPlain));
  const [known, others] = [true, false].map((isKnown) => able.filter((one) => towns.has(one) === isKnown));
  const people = [...known, ...others.slice(0, Math.max(1, FEWEST_ROWS - known.length))];
  const recruit = payroll.hire();
  world.did('recruit', describePerson(recruit));

  const lines = [...people, recruit].map((person) =>
    lineFor(person, dice.chance(40) ? payroll.fresh('town') : (towns.get(person) ?? person.truth.town)),
  );
  const rows = lines.map(({ texts }) => ({
    'Employee number': texts.external_id,
    'First name': texts.firstname,
    Surname: texts.lastname,
    DOB: texts.dob,
    City: texts.town,
    Location: texts.location,
    Comment: texts[TAG],
  }));
  const name = `tracker-${trackerFiles.length + 1}.csv`;
  trackerFiles.push({ name, job: 'Tracker', lines, filteredOut: [], bytes: csvOf(rows) });
  return trackerFiles.at(-1);
}
