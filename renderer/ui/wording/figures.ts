/** "1,779". */
export function figure(count: number): string {
  return count.toLocaleString('en-GB');
}
