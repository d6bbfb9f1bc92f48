import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { protocol } from 'electron';
import { getMimeType } from 'hono/utils/mime';
import { CONTENT_SECURITY_POLICY } from '../core/system/content-security-policy.ts';
import { RENDERER_FOLDER } from '../core/system/installation.ts';

const SCHEME = 'muster';

/** The renderer has a scheme of its own, because a file:// page may read any file on the computer. */
export const APP_URL = `${SCHEME}://app/`;

export function isAppUrl(url: string): boolean {
  return url.startsWith(APP_URL);
}

/** Must be called before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function serveRenderer(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const { pathname } = new URL(url);
    const file = join(RENDERER_FOLDER, pathname === '/' ? 'index.html' : pathname);
    const allowed = isAppUrl(url) && file.startsWith(RENDERER_FOLDER + sep);
    const bytes = allowed ? await readFile(file).catch(() => null) : null;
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
