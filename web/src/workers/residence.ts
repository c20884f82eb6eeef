// How much of its memory a program has really used. On Luogu the rest costs nothing.
//
// A browser does not tell. So a page counts as used if it holds anything but zeros, or if the program
// has cleared it, which runtime.c reports. One page in sixteen is looked at.

import { Overran } from "./serve";

const PAGE = 4096;
const BLOCK = 16 * PAGE;
/** No device can fill a hundred megabytes in less time, so a quicker run need not be looked at. */
const LEAST_MS = 10;
/** A look takes time, so a growing memory gets the next when it is this many times as large. */
const GROWTH = 1.4;
/** Only a loop asks for this much, used or not, and on Luogu it too would reach the limit. */
const MOST_RESERVED = 1.5 * 2 ** 30;

function isBlank(page: Uint32Array): boolean {
  let bits = 0;
  for (let at = 0; at < page.length; at++) bits |= page[at] ?? 0;
  return bits === 0;
}

export class Residence {
  private memory?: WebAssembly.Memory;
  private start = 0;
  private nextLook = 0;
  private readonly clearedBlocks = new Set<number>();

  constructor(private readonly mostBytes: number) {}

  /** runtime.c calls these. Its addresses arrive as signed numbers. */
  readonly imports = {
    cleared: (address: number, length: number): void => {
      const [from, to] = [address >>> 0, (address >>> 0) + (length >>> 0)];
      for (let block = Math.round(from / BLOCK); block < Math.round(to / BLOCK); block++)
        this.clearedBlocks.add(block);
      if (this.clearedBlocks.size * BLOCK > this.mostBytes) throw new Overran("memory");
    },
    grown: (): void => {
      const reserved = this.memory?.buffer.byteLength ?? 0;
      if (reserved < this.nextLook) return;
      this.nextLook = reserved * GROWTH;
      if (reserved > MOST_RESERVED || this.isOver()) throw new Overran("memory");
    },
  };

  watch(memory: WebAssembly.Memory): void {
    this.memory = memory;
    this.start = performance.now();
  }

  isOver(): boolean {
    if (!this.memory || performance.now() - this.start < LEAST_MS) return false;
    const { buffer } = this.memory;
    let used = 0;
    for (let block = 0; block < buffer.byteLength / BLOCK; block++) {
      // The page moves about, or the starts of an array's rows might be all that is seen.
      const page = new Uint32Array(buffer, block * BLOCK + ((block * 7) % 16) * PAGE, PAGE / 4);
      if (this.clearedBlocks.has(block) || !isBlank(page)) used += BLOCK;
    }
    return used > this.mostBytes;
  }
}
