export function ensure(isTrue: unknown, otherwise: string): void {
  if (!isTrue) throw new Error(otherwise);
}
