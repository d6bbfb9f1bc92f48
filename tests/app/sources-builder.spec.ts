import { expect } from '@playwright/test';
import { PRACTICE_HR_TOKEN } from '../../core/contract/connector.ts';
import { pick, press } from './actions.ts';
import {
  box,
  countsOf,
  downloaded,
  expectOutcome,
  fromMenu,
  newSource,
  openConnector,
  openTab,
  showView,
  test,
  visitSources,
} from './sources-actions.ts';

const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

test('a paged source with a dependent endpoint, built from blank, then fetches only changes', async ({
  page,
}) => {
  await newSource(page, 'Start from blank');
  await box(page, 'Source name').fill('Our HR');
  await press(page, 'Use the practice HR API’s address and token');
  await openTab(page, 'employees');
  await box(page, 'Path').fill('/employees');
  await expect(page.getByText('Runs in full each time')).toBeVisible();
  await press(page, 'Test');
  await expect(page.getByText('Paging: send meta.next_cursor as cursor')).toBeVisible();
  await fromMenu(page, 'id 1', 'Pass it on to other endpoints');
  await press(page, 'Use these settings');
  await expect(box(page, 'Records')).toHaveValue('data');
  await fromMenu(page, 'salary 24000', 'Leave it out');
  await press(page, 'Add a parameter');
  await box(page, 'Parameter 1 name').fill('updated_since');
  await fromMenu(page, 'Insert a variable in Parameter 1 value', 'Only what changed since the last run');
  await expect(page.getByText('Runs incrementally')).toBeVisible();

  await press(page, 'Add an endpoint');
  await box(page, 'Endpoint name').fill('training');
  await pick(page, 'Depends on', 'employees');
  await box(page, 'Path').fill('/employees/');
  await fromMenu(page, 'Insert a variable in Path', 'The id of each record in employees');
  await expect(box(page, 'Path')).toBeFocused();
  await page.keyboard.type('/training');
  await expect(box(page, 'Path')).toHaveValue('/employees/{employeesId}/training');
  await press(page, 'Test');
  await press(page, 'Use these settings');
  await showView(page, 'Tables');
  await expect(page.getByRole('cell', { name: 'Medication', exact: true })).toBeVisible();
  await showView(page, 'Request');
  await expect(page.getByText(/\/v1\/employees\/\d+\/training/)).toBeVisible();
  expect(await page.content()).not.toContain(PRACTICE_HR_TOKEN);

  await press(page, 'Save');
  await press(page, 'Run in full');
  await expectOutcome(page, 'Finished');
  await expect(countsOf(page, 'employees')).toHaveText(['24', '24', '0', '0']);
  await expect(countsOf(page, 'training')).toHaveText(['48', '48', '0', '0']);

  await press(page, 'Hire someone');
  await expect(page.getByText(/^Hired /)).toBeVisible();
  await press(page, 'Change a phone number');
  await expect(page.getByText(/now has the mobile/)).toBeVisible();
  await press(page, 'Run');
  await expect(countsOf(page, 'employees')).toHaveText(['2', '1', '1', '0']);
  await expect(countsOf(page, 'training')).toHaveText(['4', '2', '0', '0']);
  await expectOutcome(page, 'Finished');
  await showView(page, 'Tables');
  await expect(page.getByText('25 rows')).toBeVisible();
  await expect(page.getByRole('cell', { name: '07700 900602' })).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'salary' })).toHaveCount(0);
});

test('mistakes show beside their fields, and leaving asks first', async ({ page }) => {
  await newSource(page, 'Try the practice HR API');
  await press(page, 'Edit');
  await openTab(page, 'employees');
  await box(page, 'Parameter 1 value').fill('{sinse}');
  await expect(box(page, 'Parameter 1 value')).toHaveAccessibleDescription(/no variable or output “sinse”/);
  await box(page, 'Parameter 1 value').fill('{since}');
  await pick(page, 'Depends on', 'training');
  await expect(box(page, 'Depends on')).toHaveAccessibleDescription(/cycle: employees → training/);
  await expect(page.getByRole('tab', { name: 'training' })).toContainText('to fix');
  await pick(page, 'Depends on', 'Nothing');

  await press(page, /^Outputs/);
  await box(page, 'Output name').fill('no spaces');
  await openTab(page, 'Variables');
  await press(page, 'Save');
  await expect(box(page, 'Output name')).toBeFocused();
  await expect(page.getByRole('button', { name: /^Outputs/ })).toContainText('1 to fix');

  await visitSources(page);
  await press(page.getByRole('dialog', { name: 'Leave without saving?' }), 'Cancel');
  await expect(box(page, 'Output name')).toHaveValue('no spaces');
  await visitSources(page);
  await press(page, 'Leave without saving');
  await expect(page.getByRole('region', { name: 'Practice HR' })).toContainText('Not run yet');
});

test('a token never comes back, and markup from an API is only text', async ({ page, serveApi }) => {
  const token = 'tok-5ecret-9911';
  const heard: unknown[] = [];
  const address = await serveApi(({ url, headers }, body) => {
    heard.push({ authorization: headers.authorization, body });
    if (url === '/broken') return { status: 400, json: { error: `${MARKUP} ${headers.authorization}` } };
    return {
      headers: { 'x-count': '1' },
      json: { people: [{ id: 1, note: MARKUP, niNumber: 'QQ123456C' }] },
    };
  });
  const expectOnlyText = async () => {
    await expect(page.getByText('<b>bold</b>').first()).toBeVisible();
    await expect(page.locator('main img, main b')).toHaveCount(0);
    expect(await page.content()).not.toContain(token);
  };
  await newSource(page, 'Start from blank');
  await box(page, 'Base URL').fill(address);
  await box(page, 'Token').fill(token);
  await press(page, 'Test');
  await expectOnlyText();
  await expect(box(page, 'Token')).toHaveValue('');
  expect(await page.content()).not.toContain('QQ123456C');

  await press(page, 'Use these settings');
  await showView(page, 'Headers');
  await fromMenu(page, 'x-count 1', 'It is the total number of records');
  await press(page, /^Paging/);
  await expect(box(page, 'Total')).toHaveValue('header:x-count');
  await pick(page, 'Method', 'POST');
  await press(page, 'Add a body field');
  await box(page, 'Body field 1 name').fill('filter.teams');
  await pick(page, 'Body field 1 type', 'List');
  await box(page, 'Body field 1 items').pressSequentially('north,south,');
  await box(page, 'Path').fill('/broken');
  await press(page, 'Test');
  await expect(page.getByText('A run would fail here')).toBeVisible();
  await expectOnlyText();
  expect(heard.at(-1)).toEqual({
    authorization: `Bearer ${token}`,
    body: '{"filter":{"teams":["north","south"]}}',
  });

  await press(page, 'Save');
  await press(page, 'Run');
  await expectOutcome(page, 'Failed');
  await expectOnlyText();
  await press(page, 'Edit');
  await expect(page.getByText('is never shown again')).toBeVisible();
  await box(page, 'Base URL').fill(address.replace('127.0.0.1', 'localhost'));
  await expect(page.getByText('the token must be typed again')).toBeVisible();
});

test('a connector file passes through the forms unchanged', async ({ page }) => {
  const rest = {
    enabled: true,
    headers: {},
    pivotPaths: [],
    include: [],
    exclude: [],
    notFoundIsEmpty: false,
  };
  const connector = {
    name: 'Everything',
    description: 'One of each.',
    baseUrl: 'https://{company}.example.invalid/v1',
    auth: {
      type: 'oauthRefreshToken',
      tokenUrl: 'https://example.invalid/token',
      clientId: 'muster',
      scope: 'read',
      credentialsIn: 'basic',
      bodyFormat: 'json',
      extraFields: { audience: 'hr' },
      tokenSelector: 'data.token',
    },
    requestsPerSecond: 0.5,
    startDate: '2024-01-01',
    lookback: '1 hour',
    variables: [
      { name: 'company', type: 'text', value: 'acme' },
      { name: 'since', type: 'date', value: 'ProcessedTo', offset: '-1d', format: 'unix' },
      {
        name: 'week',
        type: 'dateRange',
        from: 'ProcessedTo',
        to: 'CurrentTime',
        step: '7d',
        timeZone: 'UTC',
      },
      { name: 'ids', type: 'numberRange', from: 1, to: 25, step: 10 },
    ],
    endpoints: [
      {
        ...rest,
        name: 'people',
        method: 'POST',
        path: '/search',
        headers: { 'X-Version': '2' },
        parameters: { offset: '0' },
        body: {
          fields: ['a', 'b'],
          sort: [{ by: 'id', up: true }],
          'x.y': null,
          ids: [1, 2],
          all: {},
          none: [],
        },
        records: 'data',
        keys: ['id'],
        pivotPaths: ['absences'],
        exclude: ['pay'],
        transformers: [
          { type: 'output', selector: 'id', name: 'person' },
          { type: 'incrementing', parameter: 'offset', step: 'records' },
        ],
        terminator: { selector: 'meta.next', value: null },
        total: 'header:Total',
      },
      {
        ...rest,
        name: 'shifts',
        enabled: false,
        dependsOn: 'people',
        method: 'GET',
        path: '/people/{person}/shifts',
        parameters: { from: '{week.start}' },
        keys: [],
        include: ['start'],
        transformers: [{ type: 'translating', selector: 'link:next' }],
        terminator: { selector: 'page', equalsSelector: 'pages' },
        notFoundIsEmpty: true,
      },
    ],
  };
  await openConnector(page, 'Name,Surname');
  await expect(page.getByRole('alert')).toContainText('not a connector');
  await press(page, 'Close');
  await openConnector(page, JSON.stringify(connector));
  await box(page, 'Refresh token').fill('never-exported');
  await press(page, 'Save');
  const file = await downloaded(page, 'More for Everything', 'Export as a connector file');
  expect(file.name).toBe('Everything.json');
  expect(JSON.parse(file.text)).toEqual(connector);

  await openConnector(page, file.text);
  await expect(box(page, 'Source name')).toHaveValue('Everything 2');
});
