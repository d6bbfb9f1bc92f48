import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { expect } from '@playwright/test';
import { addLogin, chooseAccount, line, nextTo, openCsv, press, visit } from './actions.ts';
import { test } from './fixtures.ts';

/** The practice OneTouch at `baseUrl`, but with a position whose name is Senior Carer's ID. */
async function withNumberedPosition(baseUrl: string) {
  const { origin, pathname } = new URL(baseUrl);
  const server = serve({
    hostname: '127.0.0.1',
    port: 0,
    overrideGlobalObjects: false,
    async fetch(request) {
      const { pathname: path, search } = new URL(request.url);
      const { method, headers } = request;
      const reply = await fetch(origin + path + search, {
        method,
        headers,
        body: (await request.text()) || null,
      });
      return new Response((await reply.text()).replaceAll('Team Leader', '42'), {
        status: reply.status,
        headers: { 'content-type': 'application/json' },
      });
    },
  });
  await once(server, 'listening');
  return { server, baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}${pathname}` };
}

test('a value that is one entry’s name and another’s ID must be chosen for', async ({ page, muster }) => {
  const login = await muster.servePractice();
  const { server, baseUrl } = await withNumberedPosition(login.baseUrl);
  try {
    await addLogin(page, 'Agency', { ...login, baseUrl });
    await visit(page, 'Home');
    await openCsv(page, 'staff.csv', [
      'Staff ID,First name,Surname,Position,Location',
      'S1,Una,Testa,42,Northfield',
    ]);
    await chooseAccount(page, 'LIVE: Agency');
    await nextTo(page, 'Check the columns');
    await nextTo(page, /Match your wording/);
    await expect(page.locator('footer')).toContainText('could mean two things');
    await expect(page.getByRole('button', { name: 'Next' })).toBeDisabled();
    await expect(page.getByRole('button', { name: 'Use 42 (ID 45)' })).toBeVisible();
    await press(page, 'Use Senior Carer (ID 42)');
    await nextTo(page, '1 row ready');
    await expect(line(page, 'Una Testa')).toContainText('Senior Carer at Northfield');
  } finally {
    server.close();
  }
});
