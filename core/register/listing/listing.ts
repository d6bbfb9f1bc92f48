import {
  CARER_VIEWS,
  type CarerFilter,
  type CarerView,
  type Directory,
  GROUPING_FIELDS,
} from '../../contract/directory.ts';
import {
  type AccountLists,
  type ByField,
  FIELDS,
  type Field,
  fieldEntries,
  SENSITIVE_FIELDS,
  TEMPLATE_FIELDS,
} from '../../contract/fields.ts';
import { readableDate } from '../../contract/shown-text.ts';
import { groupBy, tally } from '../../system/collections.ts';
import { asPresent, type Carer, identityOf } from '../people/carer.ts';
import type { Link } from '../people/people.ts';
import { asValue, externalIdOf, isArchived, readableTexts } from '../people/shown-carer.ts';
import { type Viewpoint, whereabouts } from '../people/sightings.ts';
import type { Remembered } from '../register.ts';
import { duplicateConcerns, ownConcerns } from './concerns.ts';

const inOrder = new Intl.Collator('en-GB', { numeric: true }).compare;

type Standing = 'current' | 'archived' | 'elsewhere';

/** One carer, as the Carers screen shows them. */
export type Entry = ReturnType<typeof entryOf>;

function entryOf(record: Carer, links: Link[], view: Viewpoint, lists: AccountLists) {
  const carer = asPresent(record);
  const { believed, fields } = carer;
  const texts = { ...identityOf(record), ...readableTexts(believed, TEMPLATE_FIELDS, lists) };
  for (const field of SENSITIVE_FIELDS)
    if (texts[field] && !asValue(believed[field] ?? { text: texts[field] })) delete texts[field];
  const ifThere = isArchived(believed.status, lists) ? 'archived' : 'current';
  const standing: Standing = whereabouts(record, view) === 'gone' ? 'elsewhere' : ifThere;
  const otherIds = links.map(({ staffId }) => staffId).filter((staffId) => staffId !== texts.external_id);
  const linkedId = externalIdOf(carer) === '' ? otherIds[0] : undefined;
  const onlySent: Field[] = TEMPLATE_FIELDS.filter((field) => believed[field] && !fields[field]);
  const searchable = fieldEntries(texts).flatMap(([field, text]) =>
    FIELDS[field].sensitive || !text ? [] : readableDate(text),
  );
  return {
    carer: record.key,
    texts,
    concerns: standing === 'current' ? ownConcerns(texts, linkedId) : [],
    oneTouchId: record.oneTouchId,
    standing,
    lookedUpAt: record.lookedUpAt,
    /** The other staff IDs that lead to the carer. */
    links: otherIds,
    /** For a carer with no staff ID: the staff ID that they are waiting to be given. */
    linkedId,
    /** The fields that OneTouch does not show, and that are as Muster last sent them. */
    onlySent,
    searched: folded([...searchable, ...otherIds].join('\n')),
  };
}

/** Nobody types the accents, or the spaces in a phone number. */
function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\p{M}'’]|(?<=\d) (?=\d)/gu, '')
    .toLowerCase();
}

function isIn({ standing, concerns }: Entry, view: CarerView): boolean {
  if (view === 'all') return standing !== 'elsewhere';
  return view === standing || concerns.some(({ kind }) => kind === view);
}

/** One account's register, as people read it. */
export class Listing {
  /** By surname, then first name. */
  readonly entries: Entry[];
  readonly lists: AccountLists;
  /** Scrolling asks for page after page of one filter. */
  #last: { key: string; entries: Entry[] } | undefined;

  constructor(
    { carers, links, decisions }: Pick<Remembered, 'carers' | 'links' | 'decisions'>,
    view: Viewpoint,
    lists: AccountLists,
  ) {
    const linksTo = groupBy(links, ({ carerKey }) => carerKey);
    this.lists = lists;
    this.entries = carers.map((carer) => entryOf(carer, linksTo.get(carer.key) ?? [], view, lists));

    // Archiving one of two records is how a duplicate is dealt with.
    const current = new Map(
      this.entries.flatMap((entry) => (entry.standing === 'current' ? [[entry.carer, entry]] : [])),
    );
    const currentCarers = carers.filter(({ key }) => current.has(key));
    for (const [{ key }, concerns] of duplicateConcerns(currentCarers, decisions))
      current.get(key)?.concerns.unshift(...concerns);
    const nameOf = ({ texts }: Entry) => `${texts.lastname ?? ''} ${texts.firstname ?? ''}`;
    this.entries.sort((a, b) => inOrder(nameOf(a), nameOf(b)));
  }

  summary(): Omit<Directory, 'listedAt'> {
    const there = this.entries.filter((entry) => isIn(entry, 'all'));
    const longest: ByField<number> = {};
    for (const { texts } of this.entries)
      for (const [field, text] of fieldEntries(texts))
        if (text) longest[field] = Math.max(longest[field] ?? 0, readableDate(text).length);
    const groupsOf = (field: Field) =>
      [...tally(there.flatMap(({ texts }) => texts[field] ?? []))]
        .map(([text, carers]) => ({ text, carers }))
        .sort((a, b) => inOrder(a.text, b.text));
    const countOf = (view: CarerView) => this.entries.filter((entry) => isIn(entry, view)).length;
    return {
      counts: Object.fromEntries(CARER_VIEWS.map((view) => [view, countOf(view)])) as Directory['counts'],
      notInFull: there.filter(({ lookedUpAt, texts }) => !lookedUpAt && texts.external_id).length,
      longest,
      groups: Object.fromEntries(GROUPING_FIELDS.map((field) => [field, groupsOf(field)])),
      lists: this.lists,
    };
  }

  matching(filter: CarerFilter): Entry[] {
    const key = JSON.stringify(filter);
    if (this.#last?.key === key) return this.#last.entries;
    const { show, search, where, sort } = filter;
    const words = folded(search).split(/\s+/);
    const entries = this.entries.filter(
      (entry) =>
        isIn(entry, show) &&
        words.every((word) => entry.searched.includes(word)) &&
        GROUPING_FIELDS.every((field) => where[field] === undefined || where[field] === entry.texts[field]),
    );
    if (sort) {
      const textOf = ({ texts }: Entry) => texts[sort.field] ?? '';
      // Empty cells go last either way, as in Excel.
      entries.sort(
        (a, b) =>
          Number(!textOf(a)) - Number(!textOf(b)) ||
          inOrder(textOf(a), textOf(b)) * (sort.descending ? -1 : 1),
      );
    }
    this.#last = { key, entries };
    return entries;
  }

  withKeys(keys: number[]): Entry[] {
    const wanted = new Set(keys);
    return this.entries.filter(({ carer }) => wanted.has(carer));
  }
}
