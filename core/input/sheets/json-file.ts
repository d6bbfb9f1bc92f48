/** Throws if it is not JSON. The detector of encodings takes 10 MB, so it is loaded only when a file is opened. */
export async function readJsonFile(bytes: Uint8Array): Promise<unknown> {
  const { decodeText } = await import('./decode-text.ts');
  return JSON.parse(decodeText(bytes).text);
}
