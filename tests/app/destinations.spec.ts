import { readdirSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import { startGoogleStandIn } from '../destinations/servers/google-stand-in.ts';
import { startOpenSsh } from '../destinations/servers/openssh.ts';
import { canStartSftp } from '../destinations/servers/programs.ts';
import { Workspace } from '../destinations/servers/workspace.ts';
import { keepOutOfKeychain, pick, press, visit } from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';

const stops: (() => Promise<void>)[] = [];
test.afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

const fill = (form: Locator, label: string, text: string) =>
  form.getByLabel(label, { exact: true }).fill(text);

function chooseFile(form: Locator, label: string, name: string, text: string): Promise<void> {
  return form
    .getByLabel(`${label} file`)
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

async function startAdding(page: Page, name: string, kind: string) {
  await visit(page, 'Connections');
  await press(page, 'Add a destination');
  const form = page.getByRole('dialog');
  await fill(form, 'Name', name);
  await pick(page, 'Kind', kind);
  return { form, card: page.getByRole('region', { name }) };
}

test('a folder is added, tested, renamed and removed', async ({ page }) => {
  const space = new Workspace();
  stops.push(() => space.remove());
  const { form, card } = await startAdding(page, 'Shared drive', 'Folder');
  await fill(form, 'Folder', `${space.folder}-missing`);
  await press(form, 'Save');
  await expect(form).toContainText('There is no folder at');
  await checkAccessibility(page, 'a folder that is not there');
  await fill(form, 'Folder', space.folder);
  await expect(form.getByRole('img', { name: 'Found' })).toBeVisible();
  await press(form, 'Save');

  await press(card, 'Test');
  await expect(card).toContainText('This destination works');
  expect(readdirSync(space.folder)).toEqual([]);
  await checkAccessibility(page, 'a tested destination');

  await press(card, 'Edit');
  await fill(form, 'Name', 'Shared drive, payroll');
  await press(form, 'Save');
  await expect(card).toContainText('Shared drive, payroll');
  await press(card, 'Remove');
  await press(form, 'Remove');
  await expect(page.getByText('You have none yet. A destination can be')).toBeVisible();
});

test('every kind says what it lacks, and Google takes only a service account’s key', async ({ page }) => {
  const google = await startGoogleStandIn();
  stops.push(google.stop);
  const { form, card } = await startAdding(page, 'Head office', 'Folder');
  for (const [kind, secret] of [
    ['Amazon S3', 'secret access key'],
    ['Azure Blob Storage', 'account key'],
    ['FTPS', 'password'],
    ['Google Cloud Storage', 'service account key'],
  ] as const) {
    await pick(page, 'Kind', kind);
    await press(form, 'Save');
    await expect(form).toContainText(`Give the ${secret}.`);
    await checkAccessibility(page, kind);
  }

  const { bucket, endpoint } = google.placeAt(google.port);
  await fill(form, 'Bucket', bucket);
  await press(form, 'Advanced');
  await fill(form, 'Address', endpoint);
  await keepOutOfKeychain(form);
  await chooseFile(form, 'Service account key', 'user.json', '{"type":"authorized_user"}');
  await expect(form).toContainText('user.json');
  await press(form, 'Save');
  await expect(form).toContainText('not a service account’s key file');
  await chooseFile(form, 'Service account key', 'key.json', google.secret);
  await expect(form).toContainText('key.json');
  await press(form, 'Save');
  await expect(card).toContainText('lasts only until Muster closes');
  await press(card, 'Test');
  await expect(card).toContainText('This destination works');
});

test('an SFTP host key is confirmed once, and questioned sternly when it changes', async ({ page }) => {
  test.skip(!canStartSftp(), 'It needs OpenSSH’s server.');
  const server = await startOpenSsh();
  stops.push(() => server.space.remove());
  const { form: dialog, card } = await startAdding(page, 'Payroll bureau', 'SFTP');
  await fill(dialog, 'Server', server.place.host);
  await fill(dialog, 'Port', `${server.place.port}`);
  await fill(dialog, 'Username', server.place.username);
  await dialog.getByRole('radio', { name: 'A private key' }).check();
  await chooseFile(dialog, 'Private key', 'id_ed25519', server.userKey.privateKey);
  await fill(dialog, 'Passphrase', server.userKey.passphrase);
  await keepOutOfKeychain(dialog);
  await checkAccessibility(page, 'SFTP');
  await press(dialog, 'Save');

  await press(card, 'Test');
  await press(card, 'Check the host key');
  await expect(dialog).toContainText(server.hostKey);
  await checkAccessibility(page, 'a new host key');
  await press(dialog, 'It matches');
  await expect(card).toContainText('This destination works');

  const newKey = await server.startWithNewHostKey();
  await press(card, 'Test');
  await expect(card.getByRole('alert')).toContainText('host key has changed');
  await press(card, 'Check the host key');
  await expect(dialog).toContainText(server.hostKey);
  await expect(dialog).toContainText(newKey);
  await expect(dialog.getByRole('button', { name: 'Trust the new key' })).toBeDisabled();
  await checkAccessibility(page, 'a changed host key');
  await dialog.getByRole('checkbox').check();
  await press(dialog, 'Trust the new key');
  await expect(card).toContainText('This destination works');
  await expect(card).toContainText(newKey);
});
