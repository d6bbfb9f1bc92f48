import { PRACTICE_ADDRESS } from '../../contract/connections.ts';
import type { directoryCalls } from '../../contract/directory.ts';
import { FIELDS, REQUIRED_FIELDS, TEMPLATE_FIELDS } from '../../contract/fields.ts';
import type { Import, ImportChoices } from '../../contract/imports.ts';
import type { Handlers } from '../../contract/index.ts';
import type { Mapping } from '../../contract/mapping.ts';
import { refuse } from '../../contract/result.ts';
import { writeCsv } from '../../input/sheets/write-csv.ts';
import { writeReport } from '../../input/sheets/write-report.ts';
import type { Connections } from '../../onetouch/connections.ts';
import type { Store } from '../../store/store.ts';
import { saveLink } from '../answers.ts';
import { fullName } from '../people/carer.ts';
import type { Directories } from './directories.ts';
import type { Entry } from './listing.ts';

/** Opens a file as an import with these choices, and returns what its screens show. */
type OpenImport = (
  file: { fileName: string; bytes: Uint8Array },
  choices: Partial<ImportChoices> & { picked: { withoutId: number } },
) => Promise<Import>;

export function directoryHandlers(
  directories: Directories,
  store: Store,
  connections: Connections,
  openImport: OpenImport,
  closing: AbortSignal,
): Handlers<typeof directoryCalls> {
  const accountOf = (carer: number) =>
    (store.register.find(carer) ?? refuse('notFound', 'That carer has been erased.')).accountId;

  return {
    'carers.accounts': () => {
      const current = connections.list().map(({ id, name, practice }) => ({ account: id, name, practice }));
      const reached = new Set(current.map(({ account }) => directories.accountOf(account)?.id));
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
    'carers.summary': ({ account }) => ({
      ...directories.listing(account).summary(),
      listedAt: directories.accountOf(account)?.listedAt ?? null,
    }),
    'carers.rows': ({ account, filter, offset, limit }) => {
      const entries = directories.listing(account).matching(filter);
      const rows = entries
        .slice(offset, offset + limit)
        .map(({ carer, texts, concerns }) => ({ carer, texts, concerns }));
      return { total: entries.length, rows };
    },
    'carers.details': ({ carer }) => {
      const accountId = accountOf(carer);
      const [{ texts, concerns, links, onlySent, lookedUpAt, oneTouchId }] = directories
        .listing(accountId)
        .withKeys([carer]) as [Entry];
      const login =
        oneTouchId && connections.list().find(({ id }) => directories.accountOf(id)?.id === accountId);
      return { carer, texts, concerns, links, onlySent, lookedUpAt, connectionId: login ? login.id : null };
    },
    'carers.keys': ({ account, filter }) =>
      directories
        .listing(account)
        .matching(filter)
        .map(({ carer }) => carer),
    'carers.link': ({ carer, staffId }) => {
      const accountId = accountOf(carer);
      const { entries } = directories.listing(accountId);
      // A link comes before a staff ID. An archived holder may be the same person's duplicate record.
      const holder = entries.find(
        ({ texts, links, standing }) =>
          links.includes(staffId) || (texts.external_id === staffId && standing === 'current'),
      );
      if (holder) refuse('invalid', `Staff ID ${staffId} already leads to ${fullName(holder.texts)}.`);
      saveLink(store, accountId, staffId, { carer });
      return null;
    },
    'carers.unlink': ({ carer, staffId }) => {
      store.links.remove(accountOf(carer), staffId);
      return null;
    },
    'carers.refresh': (refresh) => directories.refresh(refresh, closing),
    'carers.stopRefresh': ({ connectionId }) => {
      directories.stopRefresh(connectionId);
      return null;
    },
    'carers.download': ({ account, filter, format, showsSensitive }) => {
      const fields = TEMPLATE_FIELDS.filter((field) => showsSensitive || !FIELDS[field].sensitive);
      const entries = directories.listing(account).matching(filter);
      directories.noteDownload(entries, fields);
      const rows = entries.map(({ texts }) => fields.map((field) => texts[field] ?? ''));
      return writeReport('Carers', [fields.map((field) => FIELDS[field].label), ...rows], format);
    },
    'carers.toKeyIn': ({ account }) => {
      const rows = directories
        .listing(account)
        .entries.flatMap(({ linkedId, oneTouchId, texts }) =>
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
    'carers.change': async ({ connectionId, carers, field, to }) => {
      const listing = directories.listing(connectionId);
      const { label } = FIELDS[field];
      const entry =
        listing.lists[field]?.find(({ id }) => id === to) ??
        refuse('notFound', `That is not in the account’s ${label} list.`);
      const chosen = listing.withKeys(carers);
      const rows = chosen
        .filter(({ texts }) => texts.external_id)
        .map(({ texts }) => [...REQUIRED_FIELDS.map((one) => texts[one] ?? ''), String(to)]);
      if (rows.length === 0)
        refuse('invalid', 'A carer with no staff ID can be changed only in OneTouch itself.');
      // The names are there to be read, and must not put back one that has changed since.
      const mapping: Mapping = [
        { field: 'external_id', origin: { kind: 'column', column: 0 } },
        { field, origin: { kind: 'column', column: REQUIRED_FIELDS.length }, sendAs: 'id' },
      ];
      const file = { fileName: `${label} to ${entry.name}`, bytes: writeCsv(rows) };
      const choices = {
        connectionId,
        operation: 'update',
        step: 'review',
        headingRow: 0,
        mapping,
        picked: { withoutId: chosen.length - rows.length },
      } as const;
      return openImport(file, choices);
    },
  };
}
