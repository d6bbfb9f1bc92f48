/** PHP's JSON spells £ as \u00a3. */
function escapeNonAscii(text: string): string {
  return text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As it was sent, and as JSON, a URL or a form would spell it. */
function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  const asJson = [inJson, escapeNonAscii(inJson)].flatMap((one) => [one, one.replaceAll('/', '\\/')]);
  const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
  return [secret, ...asJson, encodeURIComponent(secret), inForm];
}

/** Hides secrets that a server has repeated. */
export function redact(text: string, secrets: Iterable<string>): string {
  const spellings = new Set([...secrets].filter(Boolean).flatMap(spellingsOf));
  // The longest first, or a secret that contains another would be left half shown.
  return [...spellings]
    .sort((one, other) => other.length - one.length)
    .reduce((hidden, spelling) => hidden.replaceAll(spelling, '[hidden]'), text);
}
