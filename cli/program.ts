import { Command, InvalidArgumentError, Option } from 'commander';
import { ALLOWANCES } from '../core/contract/allowances.ts';
import { clashAmong, isWay, WAYS, type Way } from '../core/practice/onetouch/ways.ts';
import { VERSION } from '../core/system/installation.ts';
import { output } from './report.ts';
import type { CommandEngine } from './with-engine.ts';

const ENVIRONMENT = `
Environment:
  MUSTER_HOME                       the data folder
  MUSTER_USERNAME, MUSTER_PASSWORD  a login, for OneTouch or a source
  MUSTER_TOKEN                      an API token, in place of a login
  MUSTER_FILE_PASSWORD              the password of a protected workbook
  MUSTER_CLIENT_SECRET, MUSTER_REFRESH_TOKEN
                                    for a source that signs in with OAuth
  MUSTER_SOURCE_USERNAME, MUSTER_SOURCE_PASSWORD, MUSTER_SOURCE_TOKEN
                                    for a source, when the ones above are OneTouch's
  MUSTER_DESTINATION_NAME, MUSTER_PASSPHRASE_NAME, MUSTER_CHANNEL_NAME
                                    for a job's destination or channel of that name
  MUSTER_DATA_KEY                   the recovery key, in place of the keychain
  HTTPS_PROXY, NO_PROXY             a proxy to send through, and the hosts that skip it

Exit status: 0 all done; 1 some rows failed or are held, or the run stopped; 2 nothing could start.`;

const WAYS_HELP = `
Ways:
${Object.entries(WAYS)
  .map(([name, description]) => `  ${name.padEnd(22)}${description}`)
  .join('\n')}`;

function collectWay(name: string, earlier: Way[] = []): Way[] {
  if (!isWay(name)) throw new InvalidArgumentError('It must be a way that muster practice --help lists.');
  const ways = [...earlier, name];
  const clash = clashAmong(ways);
  if (clash) throw new InvalidArgumentError(clash);
  return ways;
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function choice(flags: string, description: string, choices: string[]): Option {
  return new Option(flags, description).choices(choices);
}

/** `--allow`, which can be repeated. */
function allowOption(description: string, names: string[]): Option {
  return choice('--allow <what>', description, names).argParser((name, earlier: string[] = []) => {
    if (!names.includes(name)) throw new InvalidArgumentError(`It must be ${names.join(' or ')}.`);
    return [...earlier, name];
  });
}

function numberIn(least: number, most: number, expected: string, whole = true): (text: string) => number {
  return (text) => {
    const value = /^-?[\d.]+$/.test(text) ? Number(text) : Number.NaN;
    if (!(value >= least && value <= most) || (whole && !Number.isInteger(value))) {
      throw new InvalidArgumentError(`It must be ${expected}.`);
    }
    return value;
  };
}

const port = numberIn(0, 65_535, 'a port number');
const oneOrMore = numberIn(1, Number.MAX_SAFE_INTEGER, 'a whole number, 1 or more');

function withReadingOptions(command: Command): Command {
  return command
    .argument('<file>', 'a CSV, TSV, xlsx, xlsm, xlsb, xls or ods file')
    .option(
      '--map <COLUMN=field>',
      'map a column, on top of the automatic mapping; COLUMN= unmaps it',
      collect,
    )
    .option('--set <field=VALUE>', 'give every row this value', collect)
    .option('--send-as <field=id|name>', 'take a list field’s values as IDs, or as names', collect)
    .option(
      '--tidy <field=STEP>',
      'proper-case, upper-case, prefix:TEXT, pad:N, replace:OLD=NEW, first-phone or second-phone',
      collect,
    )
    .addOption(
      choice('--name-order <order>', 'in a full name with no comma', ['first-name-first', 'surname-first']),
    )
    .option('--leaving-column <COLUMN>', 'the column that says when a carer left; empty for none')
    .option('--keep <field>', 'send this field’s doubtful values as they are', collect)
    .option('--sheet <name>', 'the sheet to read; repeat it to read several as one table', collect)
    .option('--join <file>', 'take more columns from this file, by staff ID')
    .option('--join-sheet <name>', 'take more columns from this sheet, by staff ID')
    .option(
      '--heading-row <n>',
      'the row that holds the headings; 0 for none',
      numberIn(0, Infinity, 'a whole number'),
    )
    .option(
      '--carer-row <n>',
      'this row is a carer, though it looks like a total or footer',
      (text, earlier: number[] = []) => [...earlier, oneOrMore(text)],
    )
    .option('--encoding <name>', 'a text file’s encoding, such as windows-1250')
    .addOption(choice('--date-order <order>', 'day first or month first', ['dmy', 'mdy']))
    .addOption(
      choice('--swapped-dates <choice>', 'for dates whose day and month Excel has swapped', ['swap', 'keep']),
    )
    .option('--repeated-rows <rule>', 'which of a carer’s rows counts: first, last or latest:COLUMN')
    .addOption(choice('--hidden-rows <choice>', 'what to do with hidden rows', ['include', 'skip']))
    .addOption(choice('--struck-rows <choice>', 'what to do with struck-through rows', ['include', 'skip']));
}

function withAccountOptions(command: Command): Command {
  return command
    .addOption(new Option('--practice', 'the practice account').conflicts(['connection', 'baseUrl']))
    .addOption(new Option('--connection <name>', 'a saved connection').conflicts('baseUrl'))
    .option('--base-url <url>', 'this address, with a login from the environment')
    .addOption(
      choice('--key <kind>', 'with --base-url: the kind of key', [
        'master',
        'restricted',
        'unsure',
      ]).conflicts(['practice', 'connection']),
    )
    .addOption(
      new Option('--route <name=PATH>', 'with --base-url: another path for a route')
        .argParser(collect)
        .conflicts(['practice', 'connection']),
    );
}

const showSensitive = ['--show-sensitive', 'include bank, NI and PPS details'] as const;

function withReportOptions(command: Command): Command {
  return withAccountOptions(command)
    .requiredOption('--out <file>', 'ending in .csv or .xlsx')
    .option(...showSensitive);
}

function day(text: string): string {
  const iso = text.replace(/^(\d\d)\/(\d\d)\/(\d{4})$/, '$3-$2-$1');
  if (new Date(iso).toJSON()?.slice(0, 10) !== iso)
    throw new InvalidArgumentError('It must be a day, such as 2027-01-31 or 31/01/2027.');
  return iso;
}

type Action = (engine: CommandEngine, ...args: never[]) => Promise<void>;

/** Runs a command with an engine. Its code is loaded only then, which keeps `--help` quick. */
function lazily(load: () => Promise<Action>, opensFolder = true) {
  return async (...args: unknown[]) => {
    const [{ withEngine }, run] = await Promise.all([import('./with-engine.ts'), load()]);
    await withEngine((engine) => run(engine, ...(args as never[])), opensFolder);
  };
}

export function createProgram(): Command {
  const program = new Command('muster')
    .description('Import a spreadsheet of carers into OneTouch Health.')
    .version(VERSION)
    .addHelpText('after', ENVIRONMENT)
    .hook('preAction', (_, chosen) => void Object.assign(output, { isJson: chosen.opts().json === true }))
    .exitOverride();
  const command = (name: string, description: string, parent = program) =>
    parent.command(name).description(description).option('--json', 'print one JSON object');
  const sendHeld = ['--send-held', 'send held rows without asking'] as const;
  const allow = (...more: string[]) =>
    allowOption('let through what is held for this, and nothing else; it can be repeated', [
      ...Object.keys(ALLOWANCES),
      ...more,
    ]);
  const wholeRecords = [
    '--whole-records',
    'where an update empties what it leaves out, send all that is known and lose the rest',
  ] as const;
  const match = [
    '--match <field:VALUE=ENTRY>',
    'match a value to one of the account’s, by name or ID',
    collect,
  ] as const;
  const rate = ['--rate <n>', 'requests a second', numberIn(0.1, 8, 'from 0.1 to 8', false), 8] as const;
  const matchOn = () =>
    choice('--match-on <field>', 'what finds each carer of an update', [
      'external_id',
      'primary_email',
      'ni_number',
      'pps',
    ]);
  const trustRoute = [
    '--trust-update-route',
    'go ahead when no row can safely prove the update route',
  ] as const;

  withReadingOptions(command('check', 'read, map and check a spreadsheet, with no connection')).action(
    lazily(async () => (await import('./commands/check.ts')).check),
  );

  withAccountOptions(withReadingOptions(command('import', 'import a spreadsheet')))
    .addOption(
      choice(
        '--operation <operation>',
        'add carers (the default), change them, or both; a failed-rows file follows its run',
        ['create', 'update', 'upsert'],
      ),
    )
    .addOption(matchOn())
    .option(...match)
    .option(...rate)
    .option(
      '--max-errors <n>',
      'stop once more rows have failed; -1 for no limit',
      numberIn(-1, Number.MAX_SAFE_INTEGER, 'a whole number, or -1'),
      0,
    )
    .option('--limit <n>', 'send only this many rows; resume sends the rest', oneOrMore)
    .option('--dry-run', 'print what would change, and write nothing')
    .option(...showSensitive)
    .option('--resend-all', 'send rows even when nothing seems to have changed')
    .option(...sendHeld)
    .addOption(allow())
    .option('--set-existing', 'in an upsert, give --set values to existing carers too')
    .option(...trustRoute)
    .option(...wholeRecords)
    .option('--failed-csv <path>', 'save the failed rows')
    .option('--written-csv <path>', 'save the written rows')
    .action(lazily(async () => (await import('./commands/import.ts')).importFile));

  withReportOptions(command('carers', 'save everyone in an account, under the template’s headings'))
    .option('--list-only', 'read only OneTouch’s list, and not each carer’s full record')
    .addOption(
      choice('--allow <what>', 'believe a list that has lost most of the carers whom it had before', [
        'fewer-carers',
      ]),
    )
    .option(...rate)
    .action(lazily(async () => (await import('./commands/carers.ts')).saveCarers));

  withReportOptions(
    withReadingOptions(
      command('compare', 'save how a spreadsheet differs from an account, and send nothing'),
    ),
  )
    .addOption(matchOn())
    .option(...match)
    .option(...rate)
    .action(lazily(async () => (await import('./commands/compare.ts')).compare));

  withReportOptions(command('changes', 'save every change that Muster made, in one account or all'))
    .option('--from <day>', 'the first day', day)
    .option('--to <day>', 'the last day', day)
    .action(lazily(async () => (await import('./commands/changes.ts')).saveChanges));

  command('resume', 'carry on with a run, by default the latest unfinished one')
    .argument('[run]')
    .option(...sendHeld)
    .addOption(allow())
    .option(...trustRoute)
    .option(...wholeRecords)
    .action(lazily(async () => (await import('./commands/resume.ts')).resume));

  command('runs', 'list the history').action(
    lazily(async () => (await import('./commands/runs.ts')).listRuns),
  );

  command('undo', 'put back the values that a run’s updates replaced')
    .argument('<run>')
    .option('--dry-run', 'print what would be put back, and write nothing')
    .option(...showSensitive)
    .option('--archive-created <status>', 'also give the carers that it created this archived status')
    .action(lazily(async () => (await import('./commands/undo.ts')).undo));

  command('corrections', 'list the corrections that are made again to each new file')
    .addOption(new Option('--practice', 'only those for the practice account').conflicts('connection'))
    .option('--connection <name>', 'only those for this connection’s account')
    .option('--staff-id <id>', 'only this carer’s')
    .option('--field <field>', 'only those to this field')
    .option('--drop', 'drop them, so that the file’s own text is used from now on')
    .action(lazily(async () => (await import('./commands/corrections.ts')).corrections));

  command('extract', 'run a saved source, or a connector’s JSON file')
    .argument('<connector>')
    .addOption(
      choice('--mode <mode>', 'fetch everything, or only changes', ['full', 'incremental']).default(
        'incremental',
      ),
    )
    .addOption(allowOption('accept a table that has shrunk by more than half', ['fewer-records']))
    .action(lazily(async () => (await import('./commands/extract.ts')).extract));

  command('export', 'write a source’s table as CSV, xlsx or JSON')
    .argument('<source>')
    .argument('<table>')
    .requiredOption('--out <file>', 'ending in .csv, .xlsx or .json')
    .action(lazily(async () => (await import('./commands/export.ts')).exportTable));

  const job = program.command('job').description('run, pause or list saved jobs');
  const jobs = () => import('./commands/job.ts');
  command('run <name>', 'run a saved job', job)
    .option('--allow-more-changes', 'go ahead even if it would change more carers than the job allows')
    .addOption(allow('fewer-records'))
    .option(
      '--file <name>',
      'the file for a job whose files are dropped; for any other, which spreadsheet to send when it asks',
    )
    .action(lazily(async () => (await jobs()).runJob));
  command('list', 'list the saved jobs', job).action(lazily(async () => (await jobs()).listJobs));
  command('log [name]', 'list the latest attempts, of one job or of all', job).action(
    lazily(async () => (await jobs()).listAttempts),
  );
  command('pause <name>', 'keep a job from running on any schedule', job).action(
    lazily(async () => (await jobs()).pauseJob),
  );
  command('resume <name>', 'let a paused job run again', job).action(
    lazily(async () => (await jobs()).resumeJob),
  );

  command('todo', 'list everything that needs a person')
    .addOption(new Option('--practice', 'only for the practice account').conflicts(['connection', 'baseUrl']))
    .addOption(new Option('--connection <name>', 'only for this connection’s account').conflicts('baseUrl'))
    .option('--base-url <url>', 'only for this address and the login in the environment')
    .action(lazily(async () => (await import('./commands/todo.ts')).listTodo));

  const safekeeping = () => import('./commands/safekeeping.ts');
  command('key', 'print the data folder’s recovery key').action(
    lazily(async () => (await safekeeping()).printKey),
  );
  command('backup', 'save everything but secrets in one encrypted file')
    .argument('<file>')
    .action(lazily(async () => (await safekeeping()).backUp));
  command('restore', 'put a backup in place of the data, which is kept aside')
    .argument('<file>', 'a backup, or a folder of data that was set aside')
    .action(lazily(async () => (await safekeeping()).restore, false));

  command('practice', 'serve the practice OneTouch, and print its base URL and login')
    .option('--port <n>', 'by default, any free port', port)
    .option('--reset', 'first put it back to its first few carers')
    .option('--way <name>', 'behave as the real OneTouch may; repeat it to mix ways', collectWay)
    .addHelpText('after', WAYS_HELP)
    .action(async (options) => (await import('./commands/practice.ts')).servePractice(options));

  command('serve', 'serve the app on a loopback address, and print it')
    .option('--port <n>', 'by default, any free port', port)
    .action(lazily(async () => (await import('./commands/serve.ts')).serve, false));

  return program;
}
