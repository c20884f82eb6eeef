// Building C and C++, in a worker that is kept for the next time.

import { type Recipe, rules } from "../../engine/judge";
import type { CompileReply, CompileRequest, Files } from "../workers/messages";
import { Channel } from "./channel";
import { Trouble } from "./trouble";

const START_MS = 120_000;
/** The page goes by the clock, so a device that is busy with other things must not cost a verdict. */
const MARGIN = 2;

/** `patience` is how many times slower than a computer this device has shown itself to be. */
let started: { channel: Channel<CompileRequest, CompileReply>; patience: number } | undefined;

let busy: Channel<CompileRequest, CompileReply> | undefined;

/** A build that is under way then ends at once, as if its time were up. */
export function stopCompiling(): void {
  busy?.close();
}

export async function compile(recipe: Recipe, files: Files): Promise<CompileReply> {
  const channel = started?.channel ?? new Channel<CompileRequest, CompileReply>("compile");
  let reply: CompileReply | undefined;
  busy = channel;
  try {
    if (!started) {
      channel.send({ files, rules: rules() });
      const ready = await channel.receive(START_MS);
      if (!ready) throw new Trouble("network", "the compiler does not answer");
      started = { channel, patience: Math.max(1, ready.slowness ?? 1) };
    }
    channel.send({ recipe });
    reply = await channel.receive(rules().buildMs * MARGIN * started.patience);
    return reply ?? { messages: "", overrun: "time" };
  } finally {
    busy = undefined;
    if (!reply || reply.overrun) {
      channel.close();
      started = undefined;
    }
  }
}
