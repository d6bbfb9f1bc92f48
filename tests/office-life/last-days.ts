import { DateTime } from 'luxon';
import type { JobName, Person } from './payroll.ts';

/** A day on this computer's calendar, as `yyyy-mm-dd`. */
export function dayAt(moment: Date, daysLater = 0): string {
  return DateTime.fromJSDate(moment).plus({ days: daysLater }).toISODate();
}

export const hasPassed = (lastDay: string, today: string) => lastDay !== '' && lastDay < today;

/**
 * The last day that each input has given for each person. Where Muster may not have known whom a row was about, there
 * are several that it may fairly have in mind. The empty text among them is "none".
 */
export class LastDays {
  /** Imports that are under no job count as one input. */
  readonly #byInput = new Map<JobName | null, Map<Person, string[]>>([
    ['Payroll', new Map()],
    [null, new Map()],
  ]);
  readonly #archivedFor = new Set<string>();

  of(person: Person, job: JobName | null): string[] {
    return this.#byInput.get(job)?.get(person) ?? [''];
  }

  /** One list for each input. */
  allOf(person: Person): string[][] {
    return [...this.#byInput.keys()].map((job) => this.of(person, job));
  }

  gave(person: Person, job: JobName | null, day: string): void {
    this.#takeBackShared(person, job, [day]);
    this.#byInput.get(job).set(person, [day]);
  }

  mayHaveGiven(person: Person, job: JobName | null, days: string[]): void {
    this.#takeBackShared(person, job, days);
    this.#byInput.get(job).set(person, [...new Set([...this.of(person, job), ...days])]);
  }

  /** A day that a job replaces may go from the imports under no job too, where they gave the same one. */
  #takeBackShared(person: Person, job: JobName | null, days: string[]): void {
    const replaced = this.of(person, job).filter((old) => old !== '' && days.some((day) => day !== old));
    if (job && this.of(person, null).some((day) => replaced.includes(day)))
      this.mayHaveGiven(person, null, ['']);
  }

  /** Muster may have lost sight of the person, until an input next gives them. */
  doubt(person: Person): void {
    for (const job of this.#byInput.keys()) this.mayHaveGiven(person, job, ['']);
  }

  /** Somebody who is made active after being archived for a last day need not be listed for it again. */
  noteArchived(person: Person): void {
    for (const day of this.allOf(person).flat()) this.#archivedFor.add(`${person.tag} ${day}`);
  }

  /** One input has made the person active again, so the others' past dates are those of a job that is over. */
  noteBroughtBack(person: Person, by: JobName | null, today: string): void {
    for (const [job, days] of this.#byInput)
      if (job !== by)
        days.set(
          person,
          this.of(person, job).map((day) => (hasPassed(day, today) ? '' : day)),
        );
  }

  wasArchivedFor(person: Person, day: string): boolean {
    return this.#archivedFor.has(`${person.tag} ${day}`);
  }
}
