// Fetching a compiler and the judging engine, once.

import type { Files } from "../workers/messages";

export type Kit = keyof typeof KITS;

/** A compiler or a worker did not arrive, or did not start. */
export class LoadError extends Error {}

const loaded = new Map<Kit, Files>();

export function sizeOf(kit: Kit): number {
  return KITS[kit].reduce((sum, file) => sum + file.bytes, 0);
}

export async function download(kit: Kit, progress: (bytes: number) => void): Promise<Files> {
  const known = loaded.get(kit);
  if (known) return known;
  const files: Files = {};
  let arrived = 0;
  progress(arrived);
  for (const { name, bytes } of KITS[kit]) {
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform(chunk, next) {
        progress((arrived += chunk.length));
        next.enqueue(chunk);
      },
    });
    try {
      // With its size in the address, the cached file of an older site is not taken for this one.
      const response = await fetch(`tools/${name}.pack?${bytes}`);
      if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
      // A file that is cut short fails here, at its checksum.
      const unpacked = response.body
        .pipeThrough(counter)
        .pipeThrough(new DecompressionStream("gzip"));
      files[name] = await new Response(unpacked).arrayBuffer();
    } catch (cause) {
      throw new LoadError(name, { cause });
    }
  }
  loaded.set(kit, files);
  return files;
}
