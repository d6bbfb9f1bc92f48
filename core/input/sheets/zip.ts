import { unzipSync } from 'fflate';
import { checkLimit } from './limits.ts';
import { parseOrRefuse } from './unreadable.ts';

function plainPath(path: string): string {
  return path.replaceAll('\\', '/').toLowerCase();
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Frees a part's memory at once, since the garbage collector may leave 100 MB of XML until the rows have been checked. */
export function release(part: Buffer): void {
  // Node 20 has no `transfer`.
  (part.buffer as { transfer?(length: number): void }).transfer?.(0);
}

/** The files inside an xlsx or ods workbook. Each is unpacked only when it is asked for. */
export class Zip {
  readonly #bytes: Uint8Array;
  readonly #sizes = new Map<string, number>();
  #unpackedBytes = 0;

  /** No part is given more room than it declares, so checking the declared sizes bounds the memory. */
  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    parseOrRefuse(() =>
      unzipSync(bytes, {
        filter: ({ name, size, originalSize }) => {
          const path = plainPath(name);
          this.#sizes.set(path, this.sizeOf(path) + Math.max(size, originalSize));
          return false;
        },
      }),
    );
    checkLimit('unpackedBytes', this.sizeBytes);
  }

  /** Whether any part's path, in lower case, fits the pattern. */
  has(pattern: RegExp): boolean {
    return [...this.#sizes.keys()].some((path) => pattern.test(path));
  }

  get sizeBytes(): number {
    return [...this.#sizes.values()].reduce((total, size) => total + size, 0);
  }

  sizeOf(path: string): number {
    return this.#sizes.get(plainPath(path)) ?? 0;
  }

  part(path: string): Buffer | undefined {
    // Many sheets can name the same part.
    this.#unpackedBytes += this.sizeOf(path);
    checkLimit('unpackedBytes', this.#unpackedBytes);
    const filter = ({ name }: { name: string }) => plainPath(name) === plainPath(path);
    const [part] = Object.values(parseOrRefuse(() => unzipSync(this.#bytes, { filter })));
    return part && asBuffer(part);
  }
}
