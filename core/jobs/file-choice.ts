import type { SentFile } from '../store/job-store.ts';

export interface SavedFile {
  name: string;
  savedMs: number;
}

export interface FileChoice {
  file: SavedFile;
  /** Why a person must say which of `choices` to send. */
  doubt?: { message: string; choices: string[] };
}

export function asSent(file: SavedFile, files: SavedFile[]): SentFile {
  return { ...file, seen: Object.fromEntries(files.map(({ name, savedMs }) => [name, savedMs])) };
}

/**
 * Which of a job's spreadsheets, newest first, to read. Saved times alone would mislead: a copy keeps its
 * original's, and last week's file becomes the newest when somebody opens and saves it.
 */
export function chooseFile(files: [SavedFile, ...SavedFile[]], sent: SentFile | null): FileChoice {
  if (!sent) return { file: files[0] };
  const { seen } = sent;
  const arrivals = files.filter(({ name, savedMs }) =>
    seen ? seen[name] !== savedMs : savedMs > sent.savedMs,
  );
  const same = files.find(({ name, savedMs }) => savedMs === sent.savedMs && name === (sent.name ?? name));
  const likeliest = arrivals[0] ?? same;
  const doubted = (file: SavedFile, why: string): FileChoice => {
    const choices = [...new Set([file, ...arrivals.slice(0, 3), ...(same ? [same] : [])])].map(
      ({ name }) => name,
    );
    return { file, doubt: { message: `${file.name} ${why}, so it may put old values back.`, choices } };
  };

  const older = likeliest ? arrivals.find(({ savedMs }) => savedMs < sent.savedMs) : files[0];
  if (older) return doubted(older, 'is older than the file that the job last sent');
  // Saving the last file again is a correction, unless another file has arrived too.
  const isCorrection = likeliest?.name === sent.name && arrivals.length <= 1;
  if (likeliest && likeliest !== same && !isCorrection && seen?.[likeliest.name] !== undefined)
    return doubted(likeliest, 'is an earlier file that has been saved again');
  return { file: likeliest ?? files[0] };
}
