import { FIELDS, type Field, fieldEntries } from '../contract/fields.ts';
import { listed } from '../contract/words.ts';
import { inSentence } from '../input/checks/wording.ts';
import type { Expected, ReadBack } from '../plan/confirmation.ts';
import { quote } from '../plan/guards/guard.ts';
import type { ShownCarer } from '../register/people/shown-carer.ts';
import type { Intent, Settlement } from '../store/stored-row.ts';
import type { Clock } from '../system/clock.ts';

const ALL_OF_FIRST = 50;
const THEN_ONE_IN = 20;
/** OneTouch may read from a copy of its database that is some seconds behind. */
const WAITS_MS = [1000, 2000, 3000, 4000];

/** Decides which of a run's writes are read back, and remembers what that has shown. */
export class Confirmer {
  /** The fields that an update has been seen to change in this session. */
  readonly updatedFields = new Set<Field>();
  /** This login cannot look a carer up, so new carers are not read back. */
  lacksLookups = false;
  readonly #checked = new Set<string>();
  readonly #clock: Clock;
  readonly #isNearEnd: () => boolean;
  #writes: number;

  /** Reading a run's last writes back lets OneTouch catch up before anything else reads it, such as an undo. */
  constructor(writesSoFar: number, isNearEnd: () => boolean, clock: Clock) {
    this.#isNearEnd = isNearEnd;
    this.#writes = writesSoFar;
    this.#clock = clock;
  }

  /** Counts a write, and says whether it is among those to read back. */
  isDue(intent: Intent, expected: Expected): boolean {
    const isSampled = ++this.#writes <= ALL_OF_FIRST || this.#writes % THEN_ONE_IN === 0 || this.#isNearEnd();
    return isSampled || aspectsOf(intent, expected).some((aspect) => !this.#checked.has(aspect));
  }

  /** Looks again, after a wait, until a look `isEnough` or it has waited as long as is reasonable. */
  async patiently<Seen>(
    look: () => Promise<Seen>,
    isEnough: (seen: Seen) => boolean,
    signal: AbortSignal,
  ): Promise<Seen> {
    let seen = await look();
    for (const waitMs of WAITS_MS) {
      if (isEnough(seen)) break;
      await this.#clock.sleep(waitMs, signal);
      seen = await look();
    }
    return seen;
  }

  /** Takes in a record that was read back after a write, and gives what the write's row is to keep of that. */
  conclude(
    intent: Intent,
    expected: Expected,
    after: ShownCarer,
    found: ReadBack,
  ): Pick<Settlement, 'after' | 'notes'> {
    const { arrived, altered, alike, missing } = found;
    const inOtherForm = [...altered, ...alike];
    for (const aspect of aspectsOf(intent, expected)) this.#checked.add(aspect);
    if (intent === 'update') for (const field of [...arrived, ...altered]) this.updatedFields.add(field);
    const fields = { ...after.fields };
    for (const field of inOtherForm)
      fields[field] = { ...fields[field], standsFor: String(expected.written[field]) };
    const isShown = fieldEntries(expected.written).some(
      ([field]) => field !== 'external_id' && fields[field],
    );
    return {
      after: { fields, notAccepted: missing, isConfirmed: isShown },
      notes: [
        ...inOtherForm.map(
          (field) =>
            `OneTouch has stored their ${inSentence(field)} in another form: ${quote(fields[field], field, {})}.`,
        ),
        ...(missing.length > 0 ? [describeNotAccepted(missing)] : []),
      ],
    };
  }
}

export function describeNotAccepted(fields: Field[]): string {
  return `OneTouch did not accept the new ${listed(fields.map(inSentence))}, though it gave no error. Make that change in OneTouch itself.`;
}

/**
 * What a write could be the first to show: that OneTouch takes a field, or keeps one that is left out. An API that
 * resets a status to Active shows that only for a carer who has another, so each entry of a list counts apart.
 */
function aspectsOf(intent: Intent, { written, before }: Expected): string[] {
  return [
    ...Object.keys(written).map((field) => `${intent} ${field}`),
    ...fieldEntries(before).flatMap(([field, { id, text }]) =>
      field in written || text === ''
        ? []
        : `without ${field} ${FIELDS[field].kind === 'list' ? (id ?? text) : ''}`,
    ),
  ];
}
