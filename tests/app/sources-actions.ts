import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, type Locator, type Page } from '@playwright/test';
import { press } from './actions.ts';
import { test as base } from './fixtures.ts';

interface Answer {
  status?: number;
  headers?: Record<string, string>;
  json: unknown;
}
type Answerer = (request: IncomingMessage, body: string) => Answer | Promise<Answer>;

/** `serveApi` starts an API on loopback, and returns its address. */
export const test = base.extend<{ serveApi(answer: Answerer): Promise<string> }>({
  serveApi: async ({ muster: _ }, use) => {
    const server = createServer();
    await use(async (answer) => {
      server.on('request', async (request, response) => {
        const { status = 200, headers, json } = await answer(request, (await request.toArray()).join(''));
        response.writeHead(status, { 'content-type': 'application/json', ...headers });
        response.end(JSON.stringify(json));
      });
      await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    });
    server.closeAllConnections();
    server.close();
  },
});

export function box(within: Page | Locator, label: string): Locator {
  return within.getByLabel(label, { exact: true }).and(within.locator('input'));
}

export function openTab(page: Page, name: string): Promise<void> {
  return page.getByRole('tab', { name }).click();
}

export function showView(page: Page, view: string): Promise<void> {
  return page.getByRole('main').getByRole('radiogroup').getByText(view, { exact: true }).click();
}

export async function fromMenu(page: Page, button: string | RegExp, item: string): Promise<void> {
  await press(page, button);
  await page.getByRole('menuitem', { name: item }).click();
}

export function visitSources(page: Page): Promise<void> {
  return press(page.getByRole('complementary'), 'Sources');
}

export async function newSource(page: Page, way?: string): Promise<void> {
  await visitSources(page);
  await press(page, 'New source');
  if (way) await press(page.getByRole('dialog'), way);
}

export async function openConnector(page: Page, text: string): Promise<void> {
  await newSource(page);
  const file = { name: 'connector.json', mimeType: 'application/json', buffer: Buffer.from(text) };
  await page.getByLabel('Connector file').setInputFiles(file);
}

export async function downloaded(page: Page, button: string, item: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), fromMenu(page, button, item)]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
}

export async function expectOutcome(page: Page, outcome: string | RegExp): Promise<void> {
  await expect(page.getByRole('status', { name: 'Outcome' })).toContainText(outcome);
}

/** An endpoint's records, added, changed and removed. */
export function countsOf(page: Page, endpoint: string): Locator {
  const row = page.getByRole('row').filter({ has: page.getByText(endpoint, { exact: true }) });
  return row.locator('td:nth-child(n+4)');
}
