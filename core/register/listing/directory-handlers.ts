import { PRACTICE_ADDRESS } from '../../contract/connections.ts';
import type { directoryCalls } from '../../contract/directory.ts';
import { FIELDS, TEMPLATE_FIELDS } from '../../contract/fields.ts';
import type { Import } from '../../contract/imports.ts';
import type { CallInput, EngineEvent, Handlers } from '../../contract/index.ts';
import { refuse } from '../../contract/result.ts';
import { writeReport } from '../../input/sheets/write-report.ts';
import type { OneTouch } from '../../onetouch/onetouch.ts';
import { saveLink } from '../answers.ts';
import type { CarerReader } from '../carer-reader.ts';
import { fullName } from '../people/carer.ts';
import { recordDownload } from '../people/recording.ts';
import { type AccountServices, accountOf, listings } from './accounts.ts';
import type { Entry, Listing } from './listing.ts';
import { originsOf } from './origins.ts';
import { refreshList, refreshRecords } from './refresh.ts';

interface Services extends AccountServices {
  reader: CarerReader;
  openChange(listing: Listing, change: CallInput<'carers.change'>): Promise<Import>;
  emit(event: EngineEvent): void;
  closing: AbortSignal;
}

export function directoryHandlers(services: Services): Handlers<typeof directoryCalls> {
  const { store, connections, emit, closing } = services;
  const listingOf = listings(services);
  const refreshing = new Map<string, AbortController>();

  return {
    'carers.accounts': () => {
      const current = connections.list().map(({ id, name, practice }) => ({ account: id, name, practice }));
      const reached = new Set(current.map(({ account }) => accountOf(services, account)?.id));
      const former = store.accounts.withCarers().filter(({ id }) => !reached.has(id));
      return [
        ...current,
        ...former.map(({ id, name, address }) => ({
          account: id,
          name,
          practice: address === PRACTICE_ADDRESS,
        })),
      ];
    },
    'carers.lists': ({ account }) => store.accounts.lists(accountOf(services, account)?.id ?? 0) ?? {},
    'carers.summary': ({ account }) => ({
      ...listingOf(account).summary(),
      listedAt: accountOf(services, account)?.listedAt ?? null,
    }),
    'carers.rows': ({ account, filter, offset, limit }) => {
      const entries = listingOf(account).matching(filter);
      const rows = entries
        .slice(offset, offset + limit)
        .map(({ carer, texts, concerns }) => ({ carer, texts, concerns }));
      return { total: entries.length, rows };
    },
    'carers.details': ({ carer }) => {
      const record = store.register.get(carer);
      const { accountId } = record;
      const listing = listingOf(accountId);
      const [entry] = listing.withKeys([carer]) as [Entry];
      const { texts, concerns, links, lookedUpAt, oneTouchId, standing } = entry;
      const login =
        oneTouchId && connections.list().find(({ id }) => accountOf(services, id)?.id === accountId);
      return {
        carer,
        texts,
        concerns,
        links,
        lookedUpAt,
        origins: originsOf(store, record, entry, listing.lists),
        isArchived: standing === 'archived',
        connectionId: login ? login.id : null,
      };
    },
    'carers.keys': ({ account, filter }) =>
      listingOf(account)
        .matching(filter)
        .map(({ carer }) => carer),
    'carers.link': ({ carer, staffId }) => {
      const accountId = store.register.get(carer).accountId;
      const { entries } = listingOf(accountId);
      // A link comes before a staff ID. An archived holder may be the same person's duplicate record.
      const holder = entries.find(
        ({ texts, links, standing }) =>
          links.includes(staffId) || (texts.external_id === staffId && standing === 'current'),
      );
      if (holder) refuse('invalid', `Staff ID ${staffId} already leads to ${fullName(holder.texts)}.`);
      saveLink(store, accountId, staffId, { carer });
    },
    'carers.unlink': ({ carer, staffId }) => store.links.remove(store.register.get(carer).accountId, staffId),
    'carers.refresh': async ({ connectionId, inFull, requestsPerSecond, acceptsFewer }) => {
      if (refreshing.has(connectionId)) refuse('busy', 'This account is already being read.');
      const stopper = new AbortController();
      refreshing.set(connectionId, stopper);
      const read = async (oneTouch: OneTouch) => {
        const reading = { ...services, oneTouch, signal: AbortSignal.any([stopper.signal, closing]) };
        const notes = await refreshList(reading, acceptsFewer);
        const listing = listingOf(connectionId);
        const chosen = Array.isArray(inFull) ? listing.withKeys(inFull) : listing.matching(inFull);
        const onProgress = (done: number, total: number) =>
          emit({ type: 'directory', connectionId, done, total });
        return [...notes, ...(await refreshRecords(reading, chosen, onProgress))];
      };
      return connections
        .use(connectionId, read, requestsPerSecond)
        .finally(() => refreshing.delete(connectionId));
    },
    'carers.stopRefresh': ({ connectionId }) => refreshing.get(connectionId)?.abort(),
    'carers.download': ({ account, filter, format, showsSensitive }) => {
      const fields = TEMPLATE_FIELDS.filter((field) => showsSensitive || !FIELDS[field].sensitive);
      const entries = listingOf(account).matching(filter);
      // So that the file, when it comes back, cannot put back what has been changed meanwhile.
      store.together(() => {
        // In the order of their keys, each page of the encrypted database is read and written only once.
        for (const key of entries.map(({ carer }) => carer).sort((a, b) => a - b)) {
          const carer = store.register.find(key);
          if (!carer) continue;
          recordDownload(carer, fields);
          store.register.save(carer);
        }
      });
      const rows = entries.map(({ texts }) => fields.map((field) => texts[field] ?? ''));
      return writeReport('Carers', [fields.map((field) => FIELDS[field].label), ...rows], format);
    },
    'carers.toKeyIn': ({ account }) => {
      const rows = listingOf(account).entries.flatMap(({ linkedId, oneTouchId, texts }) =>
        linkedId
          ? [[oneTouchId ?? '', fullName(texts), texts.dob ?? '', texts.location ?? '', linkedId]]
          : [],
      );
      return writeReport(
        'To key in',
        [['OneTouch ID', 'Name', 'Date of birth', 'Location', 'Staff ID to give them'], ...rows],
        'xlsx',
      );
    },
    'carers.change': (change) => services.openChange(listingOf(change.connectionId), change),
  };
}
