import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { protocol } from 'electron';
import { getMimeType } from 'hono/utils/mime';
import { CONTENT_SECURITY_POLICY } from '../core/system/content-security-policy.ts';
import { MANUAL_FOLDER, RENDERER_FOLDER } from '../core/system/installation.ts';

const SCHEME = 'muster';

/** The pages have a scheme of their own, because a file:// page may read any file on the computer. */
export const APP_URL = `${SCHEME}://app/`;
export const MANUAL_URL = `${SCHEME}://manual/`;

export function isAppUrl(url: string): boolean {
  return url.startsWith(APP_URL);
}

export function isManualUrl(url: string): boolean {
  return url.startsWith(MANUAL_URL);
}

/** Must be called before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

function fileAt(url: string): string | null {
  const folder = isAppUrl(url) ? RENDERER_FOLDER : isManualUrl(url) && MANUAL_FOLDER;
  if (!folder) return null;
  const { pathname } = new URL(url);
  const file = join(folder, pathname === '/' ? 'index.html' : pathname);
  return file.startsWith(folder + sep) ? file : null;
}

export function servePages(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = fileAt(url);
    const bytes = file && (await readFile(file).catch(() => null));
    if (!bytes) return new Response(null, { status: 404 });

    return new Response(bytes, {
      headers: {
        'Content-Type': getMimeType(file) ?? 'application/octet-stream',
        'Content-Security-Policy': CONTENT_SECURITY_POLICY,
        'X-Content-Type-Options': 'nosniff',
      },
    });
  });
}
