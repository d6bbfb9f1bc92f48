export const HISTORY_FILE = 'history.sqlite';
export const KEY_ID_FILE = 'key-id.txt';
export const IMPORTS_FOLDER = 'imports';
export const SOURCES_FOLDER = 'sources';
export const BACKUPS_FOLDER = 'backups';
export const DAMAGED_FOLDER = 'damaged';
export const SET_ASIDE_FOLDER = 'set-aside';

interface Place {
  /** Fits the name of each of its files or folders at the top of the data folder. */
  names: RegExp;
  /** It is a part of the data in use, so it is set aside when a restore replaces that data. */
  isLive?: true;
  isBackedUp?: true;
  /** Its databases are never encrypted, so that other programs can read them. */
  staysPlain?: true;
}

/**
 * Every place in the data folder that can hold a carer's details. Retention and erasure each have a table with an entry
 * for every one, so the type checker asks what becomes of a place that is added here.
 */
export const PLACES = {
  history: { names: /^history\.sqlite(-wal|-shm|-journal)?$/, isLive: true, isBackedUp: true },
  imports: { names: /^imports$/, isLive: true, isBackedUp: true },
  sources: { names: /^sources$/, isLive: true, isBackedUp: true, staysPlain: true },
  practice: { names: /^practice(-hr)?\.sqlite(-wal|-shm|-journal)?$/, isLive: true, isBackedUp: true },
  upgradeCopies: { names: /^backups$/, isLive: true },
  setAside: { names: /^(damaged|set-aside)$/ },
  /** What a backup, a restore or encrypting has under way. The next start clears away any that a crash has left. */
  halfMade: {
    names: /^(backup\.scratch|new\.(filling|ready|arriving)|old\.leaving|.*\.sqlite\.converting)$/,
  },
} satisfies Record<string, Place>;

export type PlaceName = keyof typeof PLACES;

/** The place that a path from the data folder is in, if it is in one. */
export function placeOf(path: string): Place | undefined {
  return Object.values(PLACES).find(({ names }) => names.test(path.split('/')[0] ?? ''));
}
