import { DateTime } from 'luxon';
import type { historyCalls } from '../../contract/history.ts';
import type { Handlers } from '../../contract/index.ts';
import { refuse } from '../../contract/result.ts';
import { writeCsv } from '../../input/sheets/write-csv.ts';
import { writeReport } from '../../input/sheets/write-report.ts';
import { type AccountServices, accountOf } from '../listing/accounts.ts';
import { changeRows, changesIn, historyCarer } from './carer-changes.ts';
import type { EraserServices } from './eraser.ts';
import { erase } from './erasures.ts';

export function historyHandlers(services: EraserServices & AccountServices): Handlers<typeof historyCalls> {
  const { store } = services;

  return {
    'history.changes': ({ account, from, to, format, showsSensitive }) => {
      if (from && to && from > to) refuse('invalid', 'The first day is after the last.');
      const startOf = (day: string, days = 0) =>
        DateTime.fromISO(day).plus({ days }).toJSDate().toISOString();
      // A login that has never been used has no account, and so no changes.
      const accountId = account === undefined ? null : (accountOf(services, account)?.id ?? 0);
      const period = [accountId, from ? startOf(from) : '', to ? startOf(to, 1) : '9999'] as const;
      const writes = changesIn(store, store.rows.writesBetween(...period));
      const erasures = store.erasures.select(
        'account_id = coalesce(?, account_id) AND at >= ? AND at < ?',
        ...period,
      );
      const name = ['Changes', from && `from ${from}`, to && `to ${to}`].filter(Boolean).join(' ');
      return writeReport(
        name,
        changeRows(store, writes, [...store.decisions.loggedBetween(...period), ...erasures], showsSensitive),
        format,
      );
    },
    'history.carer': ({ carer }) => historyCarer(store.register.get(carer), store),
    'history.carerChanges': ({ carer }) => changesIn(store, store.rows.about(carer)),
    'history.exportCarer': ({ carer }) => {
      const stored = store.register.get(carer);
      const { externalId, name } = historyCarer(stored, store);
      const links = store.links.of(stored.accountId).filter(({ carerKey }) => carerKey === carer);
      const staffIds = [externalId, ...links.map(({ staffId }) => staffId)];
      const answers = store.decisions
        .loggedBetween(stored.accountId, '', '9999')
        .filter(({ staffId }) => staffIds.includes(staffId));
      return {
        name: `Changes to ${(externalId || name).replace(/[^\p{L}\p{N}-]/gu, '_')}.csv`,
        bytes: writeCsv(changeRows(store, changesIn(store, store.rows.about(carer)), answers, true)),
      };
    },
    'history.eraseRun': ({ id, forgetCarers }) => erase(services, { run: id, forgetCarers }),
    'history.eraseCarer': ({ carer }) => erase(services, { carer }),
  };
}
