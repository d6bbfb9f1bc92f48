import type { CarerRow } from '../../core/contract/directory.ts';
import { MASTER_USER, RESTRICTED_USER } from '../../core/practice/onetouch/contents.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { startTestOneTouch, type TestOneTouch } from '../support/test-onetouch.ts';
import { Computer } from './computer.ts';
import { Dice } from './dice.ts';
import { dayAt } from './last-days.ts';
import { Model } from './model.ts';
import { type Export, nameIn, Payroll, type Person, type Texts } from './payroll.ts';
import { Records } from './records.ts';

type ServerOptions = Parameters<typeof startTestOneTouch>[0];
type Key = 'master' | 'restricted';

const PAUSE_MS = 10_000;

export const ARCHIVED = 54;
export const EVERY_ROW = { offset: 0, limit: 1000 };

export type CarerShown = CarerRow & { person?: Person };

/** One office: its payroll, its OneTouch, its computer, and what should be true of them. */
export class World {
  readonly dice: Dice;
  readonly payroll: Payroll;
  readonly oneTouch: TestOneTouch;
  readonly records: Records;
  readonly model: Model;
  readonly folder = scratchFolder();
  computer: Computer;
  readonly logins: Partial<Record<Key, string>> = {};
  key: Key = 'master';
  readonly trackerFiles: Export[] = [];
  /** What has happened, to print on failure. */
  readonly log: string[] = [];
  readonly exercised = new Set<string>();
  readonly #server: ServerOptions;
  readonly #decks = new Map<object, string[]>();

  static async start(seed: number, server: ServerOptions): Promise<World> {
    const world = new World(seed, server, await startTestOneTouch(server));
    await world.addLogin('master');
    return world;
  }

  private constructor(seed: number, server: ServerOptions, oneTouch: TestOneTouch) {
    this.#server = server;
    this.dice = new Dice(seed);
    this.payroll = new Payroll(this.dice);
    this.oneTouch = oneTouch;
    this.computer = new Computer(this.folder, oneTouch.clock);
    this.records = new Records(oneTouch, this.payroll);
    this.model = new Model(this.records, () => this.today());
  }

  get call(): Computer['call'] {
    return this.computer.call;
  }

  get connectionId(): string {
    return this.logins[this.key];
  }

  async addLogin(key: Key): Promise<void> {
    const { username, password: secret } = key === 'master' ? MASTER_USER : RESTRICTED_USER;
    const { baseUrl } = this.oneTouch;
    const login = { name: key, baseUrl, signIn: 'password' as const, username, secret, key, routes: {} };
    this.logins[key] = (await this.call('connections.save', login)).id;
  }

  /** Notes something that really happened, as opposed to a step that was drawn and found nothing to do. */
  did(what: string, detail = ''): void {
    this.exercised.add(what);
    this.log.push(`    ${what}${detail && `: ${detail}`}`);
  }

  /** Something rare is far likelier until it has happened once, so that a few offices have all of it between them. */
  chanceOf(what: string, percent: number): boolean {
    return this.dice.chance(this.exercised.has(what) ? percent : Math.max(percent, 85));
  }

  today(daysLater = 0): string {
    return dayAt(this.oneTouch.clock.now(), daysLater);
  }

  /** People take longer to move from one screen to the next than a lagging replica takes to catch up. */
  pause(): Promise<void> {
    return this.oneTouch.clock.sleep(PAUSE_MS);
  }

  /** Deals the keys of an object like cards, so that even a short life has nearly every kind. */
  deal(kinds: object): string {
    if (!this.#decks.get(kinds)?.length) this.#decks.set(kinds, this.dice.shuffled(Object.keys(kinds)));
    return this.#decks.get(kinds).pop();
  }

  hasWay(way: Way): boolean {
    return this.#server.ways.includes(way);
  }

  /** OneTouch's IDs for the records that the login in use would be given in its list. */
  listedIds(): number[] {
    const { largestPage } = this.#server;
    const isSkipped = (place: number) =>
      this.hasWay('shifting-list') && place > 0 && place % largestPage === 0;
    return this.oneTouch.carers
      .list({
        locationId: this.key === 'restricted' ? RESTRICTED_USER.locationId : undefined,
        withoutStatuses: this.hasWay('hides-archived') ? [ARCHIVED] : [],
      })
      .flatMap(({ id }, place) => (isSkipped(place) ? [] : id));
  }

  isOutOfSight(id: number | string): boolean {
    return !this.listedIds().includes(Number(id));
  }

  /** Whom an entry of the Carers screen is about. No two people have both the same name and the same birth date. */
  personShown(texts: Texts): Person | undefined {
    const named = this.payroll.people.filter(({ names }) => names.has(nameIn(texts)));
    if (named.length < 2) return named[0];
    if (texts.dob) return named.find(({ truth }) => truth.dob === texts.dob);
    const lines = this.payroll.exports.flatMap((file) => file.lines);
    return named.find((person) =>
      texts.external_id
        ? lines.some(
            (line) =>
              line.person === person &&
              [line.texts, line.truth].some((one) => one.external_id === texts.external_id),
          )
        : this.records.everOf(person).some((id) => !this.records.valuesOf(id).dob),
    );
  }

  /** The entries of the Carers screen, for every account. */
  async carersShown(views = ['all', 'elsewhere'] as const): Promise<CarerShown[]> {
    const entries = new Map<number, CarerRow>();
    for (const { account } of await this.call('carers.accounts', {}))
      for (const show of views)
        for (const entry of (await this.call('carers.rows', { account, filter: { show }, ...EVERY_ROW }))
          .rows)
          entries.set(entry.carer, entry);
    return [...entries.values()].map((entry) => ({ ...entry, person: this.personShown(entry.texts) }));
  }

  /** Muster's key for the person's record in OneTouch, as a search of the Carers screen would give it. */
  async searchFor(person: Person): Promise<number | undefined> {
    const { rows } = await this.call('carers.rows', { account: this.connectionId, ...EVERY_ROW });
    const staffId = this.records.of(person).external_id ?? '';
    const isRemoved = this.records.everOf(person).length > 1;
    const found = rows.filter(
      ({ texts }) => this.personShown(texts) === person && (texts.external_id ?? '') === staffId,
    );
    return isRemoved ? undefined : found[0]?.carer;
  }
}
