import { channelRecipientOf } from '../contract/channels.ts';
import { secretRecipientOf } from '../contract/destinations.ts';
import { recipientOf as loginRecipientOf } from '../onetouch/connections.ts';
import { recipientOf as sourceRecipientOf } from '../sources/sources.ts';
import type { Settings } from '../store/settings-store.ts';
import type { Stores } from '../store/store.ts';
import type { Table } from '../store/table.ts';

// Data from a backup says what another computer's keychain had. Only this computer's own data knows what its keychain has.

type Recipients = Settings['keychainRecipients'];

function holdersIn<Stored extends { id: string; inKeychain: boolean }>(
  table: Table<Stored>,
  recipientOf: (stored: Stored) => string | null,
) {
  return table.all().map((stored) => ({
    id: stored.id,
    recipient: recipientOf(stored) ?? '',
    inKeychain: stored.inKeychain,
    save: (inKeychain: boolean) => table.save({ ...stored, inKeychain }),
  }));
}

function allHolders({ connections, sources, destinations, channels, jobs }: Stores) {
  const workbooks = jobs.all().filter(({ password }) => password);
  return [
    ...holdersIn(connections, ({ settings }) => loginRecipientOf(settings)),
    ...holdersIn(sources, ({ connector }) => sourceRecipientOf(connector)),
    ...holdersIn(destinations, ({ place }) => secretRecipientOf(place)),
    ...holdersIn(channels, ({ way }) => channelRecipientOf(way)),
    ...workbooks.map((job) => ({
      id: job.id,
      recipient: 'workbook',
      inKeychain: job.password === 'keychain',
      save: () => jobs.save(job.id, { ...job, password: 'keychain' }, job.settledUntil),
    })),
  ];
}

/** The server and user that each secret in this computer's keychain was given for. */
export function keychainRecipients(own: Stores): Recipients {
  const kept = allHolders(own).flatMap(({ id, recipient, inKeychain }) =>
    inKeychain ? [[id, recipient]] : [],
  );
  return { ...own.settings.all().keychainRecipients, ...Object.fromEntries(kept) };
}

/** Lets a restored history use this computer's secrets, but only for the server and user that they were given for. */
export function adoptSecrets(history: Stores, recipients: Recipients): void {
  for (const { id, recipient, save } of allHolders(history))
    if (id in recipients) save(recipients[id] === recipient);
  history.settings.save({ keychainRecipients: recipients });
}
