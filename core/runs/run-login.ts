import { refuse } from '../contract/result.ts';
import type { StoredRun } from '../store/run-store.ts';
import type { WriterServices } from './active-run.ts';

type Services = Pick<WriterServices, 'store' | 'connections'>;

interface RunLogin {
  connectionId: string;
  /** The login is known to lead to the run's account. If not, its list has never been read, and reading it will tell. */
  isSure: boolean;
}

/** A run belongs to its account, whatever has become of the connection that began it. */
export function loginFor(run: StoredRun, services: Services, wanted?: string): RunLogin | undefined {
  const { store, connections } = services;
  const address = store.accounts.get(run.accountId)?.address;
  const standing = ({ connectionId, isSure }: RunLogin) =>
    Number(isSure) * 2 + Number(connectionId === run.connectionId);
  return connections
    .list()
    .flatMap(({ id, baseUrl }) => {
      if (baseUrl !== address || id !== (wanted ?? id)) return [];
      const account = store.accounts.behind(connections.loginKey(id));
      const isSure = account?.id === run.accountId;
      return isSure || !account?.listedAt ? { connectionId: id, isSure } : [];
    })
    .sort((one, other) => standing(other) - standing(one))[0];
}

/** The connection to carry a run on with, or to undo it with. */
export function connectionFor(run: StoredRun, services: Services, wanted?: string): string {
  const { store, connections } = services;
  const { connectionId, isSure } =
    loginFor(run, services, wanted) ??
    refuse(
      'account',
      wanted
        ? `Muster cannot tell that “${connections.get(wanted).name}” signs in to this run’s account. Use the login that the run was started with.`
        : `“${run.connectionName}” has been removed, or now has another address or user than this run was started with. Add its login again in Connections.`,
    );
  const login = connections.loginKey(connectionId);
  // A token names no user, so changing to one is no sign of another account unless its list says so.
  if (!isSure && login.isToken && connectionId === run.connectionId)
    store.accounts.point(login, run.accountId);
  return connectionId;
}
