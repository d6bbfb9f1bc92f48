/** Hides secrets that a server has repeated, as they were sent or as JSON or a URL would spell them. */
export function redact(text: string, secrets: Iterable<string>): string {
  let hidden = text;
  for (const secret of secrets) {
    const inJson = JSON.stringify(secret).slice(1, -1);
    for (const spelling of new Set([
      secret,
      inJson,
      inJson.replaceAll('/', '\\/'),
      encodeURIComponent(secret),
    ])) {
      hidden = hidden.replaceAll(spelling, '[hidden]');
    }
  }
  return hidden;
}
