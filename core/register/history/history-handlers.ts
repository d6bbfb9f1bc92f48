import { DateTime } from 'luxon';
import type { AccountRef } from '../../contract/directory.ts';
import type { historyCalls } from '../../contract/history.ts';
import type { Handlers } from '../../contract/index.ts';
import { refuse } from '../../contract/result.ts';
import { writeCsv } from '../../input/sheets/write-csv.ts';
import { writeReport } from '../../input/sheets/write-report.ts';
import type { Account } from '../../store/account-store.ts';
import type { StoredCarer } from '../../store/register-store.ts';
import type { Store } from '../../store/store.ts';
import { changeRows, changesIn, historyCarer } from './carer-changes.ts';
import type { Eraser } from './eraser.ts';

export function historyHandlers(
  store: Store,
  eraser: Eraser,
  accountOf: (ref: AccountRef) => Account | undefined,
): Handlers<typeof historyCalls> {
  const stored = (key: number) =>
    store.register.find(key) ?? refuse('notFound', 'That carer has been erased.');

  const view = (carer: StoredCarer) => historyCarer(carer, store);

  return {
    'history.changes': ({ account, from, to, format, showsSensitive }) => {
      if (from && to && from > to) refuse('invalid', 'The first day is after the last.');
      const startOf = (day: string, days = 0) =>
        DateTime.fromISO(day).plus({ days }).toJSDate().toISOString();
      // A login that has never been used has no account, and so no changes.
      const accountId = account === undefined ? null : (accountOf(account)?.id ?? 0);
      const rows = store.rows.writesBetween(
        accountId,
        from ? startOf(from) : '',
        to ? startOf(to, 1) : '9999',
      );
      const name = ['Changes', from && `from ${from}`, to && `to ${to}`].filter(Boolean).join(' ');
      return writeReport(name, changeRows(changesIn(store, rows), showsSensitive), format);
    },
    'history.carer': ({ carer }) => view(stored(carer)),
    'history.carerChanges': ({ carer }) => changesIn(store, store.rows.about(carer)),
    'history.exportCarer': ({ carer }) => {
      const { externalId, name } = view(stored(carer));
      return {
        name: `Changes to ${(externalId || name).replace(/[^\p{L}\p{N}-]/gu, '_')}.csv`,
        bytes: writeCsv(changeRows(changesIn(store, store.rows.about(carer)), true)),
      };
    },
    'history.eraseRun': ({ id, forgetCarers }) => eraser.eraseRun(id, forgetCarers),
    'history.eraseCarer': ({ carer }) => eraser.eraseCarer(stored(carer)),
  };
}
