import { createReadStream, existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { MAX_FILE_BYTES } from '../contract/imports.ts';
import type { JobInput } from '../contract/jobs.ts';
import { refuse } from '../contract/result.ts';
import { startsLikeResult } from '../runs/results/result-files.ts';
import type { SentFile } from '../store/job-store.ts';
import type { Clock } from '../system/clock.ts';

/** A file must have been left alone for this long before it is believed to be complete. */
const QUIET_MS = 3000;
/** A download has another ending until it is complete. */
const SPREADSHEET = /\.(csv|tsv|txt|xlsx|xlsm|xls|ods)$/i;
/** Office's lock files, hidden files, and result and status files under their usual names. */
const NEVER_INPUT = /^[~.]| [\da-f]{10} (failed|written)\.csv$|^Muster status - /;

type FileInput = Extract<JobInput, { kind: 'file' | 'folder' }>;

interface FoundFile {
  name: string;
  savedMs: number;
}

interface FileChoice {
  file: FoundFile;
  /** Why a person must say which of `choices` to send. */
  doubt?: { message: string; choices: string[] };
}

function stillSaving(path: string): never {
  return refuse('file', `${basename(path)} is still being saved.`, 'inputBusy');
}

function unreadable(path: string): (error: NodeJS.ErrnoException) => never {
  return ({ code = '' }) => {
    if (code === 'EBUSY') stillSaving(path);
    // A drive that is not connected is missing with every folder on it.
    if (code === 'ENOENT')
      refuse('file', `${path} is not there.`, existsSync(dirname(path)) ? 'inputGone' : 'inputAway');
    return refuse(
      'file',
      `${path} cannot be read (${code}).`,
      /^(EACCES|EPERM|EISDIR|ENOTDIR)$/.test(code) ? 'file' : 'inputAway',
    );
  };
}

/** The spreadsheets that a job could read, newest first. `results` are names that Muster has given its own files. */
export async function listInputFiles(
  input: FileInput,
  results: Set<string>,
): Promise<[FoundFile, ...FoundFile[]]> {
  const path = input.path ?? refuse('invalid', `Choose the job’s ${input.kind}.`);
  if (input.kind === 'file')
    return [{ name: basename(path), savedMs: (await stat(path).catch(unreadable(path))).mtimeMs }];
  const { nameContains } = input;
  const names = (await readdir(path).catch(unreadable(path))).filter(
    (name) =>
      SPREADSHEET.test(name) &&
      !NEVER_INPUT.test(name) &&
      name.toLowerCase().includes(nameContains.toLowerCase()),
  );
  const files = await Promise.all(
    names.map(async (name) => {
      const file = join(path, name);
      const isResult =
        results.has(name) &&
        startsLikeResult(await buffer(createReadStream(file, { end: 40 })).catch(() => Buffer.of()));
      return { name, stats: isResult ? null : await stat(file).catch(() => null) };
    }),
  );
  const [newest, ...others] = files
    .flatMap(({ name, stats }) => (stats?.isFile() ? { name, savedMs: stats.mtimeMs } : []))
    .sort((a, b) => b.savedMs - a.savedMs || b.name.localeCompare(a.name));
  if (!newest)
    refuse(
      'file',
      `There is no spreadsheet in ${path}${nameContains && ` with “${nameContains}” in its name`}.`,
      'inputGone',
    );
  return [newest, ...others];
}

export function asSent(file: FoundFile, files: FoundFile[]): SentFile {
  return { ...file, seen: Object.fromEntries(files.map(({ name, savedMs }) => [name, savedMs])) };
}

/**
 * Which of a job's spreadsheets, newest first, to read. Saved times alone would mislead: a copy keeps its
 * original's, and last week's file becomes the newest when somebody opens and saves it.
 */
function chooseFile(files: [FoundFile, ...FoundFile[]], sent: SentFile | null): FileChoice {
  if (!sent) return { file: files[0] };
  const { seen } = sent;
  const arrivals = files.filter(({ name, savedMs }) =>
    seen ? seen[name] !== savedMs : savedMs > sent.savedMs,
  );
  const same = files.find(({ name, savedMs }) => savedMs === sent.savedMs && name === (sent.name ?? name));
  const likeliest = arrivals[0] ?? same;
  const doubted = (file: FoundFile, why: string): FileChoice => {
    const choices = [...new Set([file, ...arrivals.slice(0, 3), ...(same ? [same] : [])])].map(
      ({ name }) => name,
    );
    return { file, doubt: { message: `${file.name} ${why}, so it may put old values back.`, choices } };
  };

  const older = likeliest ? arrivals.find(({ savedMs }) => savedMs < sent.savedMs) : files[0];
  const last = sent.name && sent.name !== older?.name ? `${sent.name}, which` : 'the file that';
  if (older) return doubted(older, `is older than ${last} the job last sent`);
  // Saving the last file again is a correction, unless another file has arrived too.
  const isCorrection = likeliest?.name === sent.name && arrivals.length <= 1;
  if (likeliest && likeliest !== same && !isCorrection && seen?.[likeliest.name] !== undefined)
    return doubted(likeliest, 'is an earlier file that has been saved again');
  return { file: likeliest ?? files[0] };
}

export interface InputFile extends Pick<FileChoice, 'doubt'> {
  fileName: string;
  bytes: Uint8Array;
  /** What the job is to remember once the file has been sent. */
  sent: SentFile;
}

/** Reads a job's file, or refuses if it is missing or is changing. */
export async function readInputFile(
  input: FileInput,
  results: Set<string>,
  lastSent: SentFile | null,
  clock: Clock,
  signal: AbortSignal,
): Promise<InputFile> {
  const files = await listInputFiles(input, results);
  const { file, doubt } = chooseFile(files, lastSent);
  const path = join(input.kind === 'file' ? dirname(input.path ?? '') : (input.path ?? ''), file.name);
  const look = () => stat(path).catch(unreadable(path));

  const before = await look();
  if (before.size > MAX_FILE_BYTES)
    refuse('file', `${basename(path)} is over Muster’s limit of 100 MB a file.`);
  // The file's own time says nothing: a copy keeps the original's, and a server's clock may differ from this one.
  await clock.sleep(QUIET_MS, signal);
  if (signal.aborted) refuse('cancelled', 'Cancelled.');
  const bytes = await readFile(path).catch(unreadable(path));
  const after = await look();
  if (after.size !== before.size || after.mtimeMs !== file.savedMs || bytes.length !== before.size)
    stillSaving(path);
  // Some browsers keep an empty file under the final name while they download.
  if (bytes.length === 0) refuse('file', `${basename(path)} is empty, or is still being saved.`, 'inputBusy');
  return { fileName: file.name, bytes, doubt, sent: asSent(file, files) };
}
