// Building C and C++, in a worker that is kept for the next time.

import type { Recipe } from "../../engine/engine";
import type { CompileReply, CompileRequest, Files } from "../workers/messages";
import { Channel } from "./channel";
import { LoadError } from "./download";

const TIME_LIMIT_MS = 120_000;

let channel: Channel<CompileRequest, CompileReply> | undefined;

export async function compile(recipe: Recipe, kit: Files): Promise<CompileReply> {
  const files = channel ? undefined : kit;
  channel ??= new Channel("compile");
  try {
    channel.send({ files, recipe });
    const reply = await channel.receive(TIME_LIMIT_MS);
    if (!reply) throw new LoadError("the compiler does not answer");
    return reply;
  } catch (error) {
    channel.close();
    channel = undefined;
    throw error;
  }
}

/** Without warnings and their notes. A second build would take seconds. */
export function errorsIn(messages: string): string {
  const parts = messages.split(/^(?=\S.*: (?:warning|error|fatal error): )/m);
  return parts.filter((part) => !/^.*: warning: /.test(part)).join("");
}
