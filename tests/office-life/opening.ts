import type { Computer } from './computer.ts';
import { ensure } from './ensure.ts';
import { type Export, ONLY_CARERS } from './payroll.ts';
import type { World } from './world.ts';

type GivenFile = Pick<Export, 'name' | 'bytes'> & Partial<Export>;

interface Opening {
  /** Drops the file on Home, to be read under its job. Otherwise it is a one-off, as from the command. */
  isForJob?: boolean;
  isPreview?: boolean;
  computer?: Computer;
}

/** Opens a file and reads the account. The filter is set only where no job is there to remember it. */
export async function open(
  world: World,
  { name: fileName, bytes, job }: GivenFile,
  { isForJob = false, isPreview = false, computer: { call } = world.computer }: Opening = {},
): Promise<string> {
  await world.pause();
  const own = isForJob ? (await call('jobs.list', {})).find(({ name }) => name === job) : undefined;
  const view = await call('imports.open', { fileName, bytes, keep: isPreview, findsJob: isForJob });
  const { id } = view;
  const offered = view.job ? [view.job] : view.jobChoices;
  ensure(
    offered.map(({ name }) => name).join() === (own?.name ?? ''),
    `${fileName} is taken for a file of ${offered.map(({ name }) => name).join(' or ') || 'no job'}.`,
  );
  if (own && job === 'Payroll') world.exercised.add('left the filter to the job');
  if (own && !view.job) await call('imports.useJob', { id, jobId: own.id });
  await call('imports.choose', {
    id,
    choices: {
      connectionId: world.connectionId,
      operation: 'upsert',
      ...(!own && job === 'Payroll' && { conditions: [ONLY_CARERS] }),
      ...(!own && isForJob && { newJob: { name: job, isWanted: true } }),
    },
  });
  await call('imports.readAccount', { id, isPreview });
  return id;
}
