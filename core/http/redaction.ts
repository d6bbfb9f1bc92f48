/** PHP's JSON spells £ as \u00a3. */
function escapeNonAscii(text: string): string {
  return text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Hides secrets that a server has repeated, as they were sent or as JSON or a URL would spell them. */
export function redact(text: string, secrets: Iterable<string>): string {
  let hidden = text;
  for (const secret of secrets) {
    const inJson = JSON.stringify(secret).slice(1, -1);
    const asJson = [inJson, escapeNonAscii(inJson)].flatMap((one) => [one, one.replaceAll('/', '\\/')]);
    for (const spelling of new Set([secret, ...asJson, encodeURIComponent(secret)])) {
      hidden = hidden.replaceAll(spelling, '[hidden]');
    }
  }
  return hidden;
}
