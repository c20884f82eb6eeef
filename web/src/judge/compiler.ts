// Building C and C++, in a worker that is kept for the next time.

import type { Build } from "../../engine/engine";
import type { CompileReply, CompileRequest, Files } from "../workers/messages";
import { Channel } from "./channel";
import { LoadError } from "./download";

const TIME_LIMIT_MS = 120_000;

/** Each try takes seconds here, so another standard is tried only where the errors suggest it. */
const SUGGESTED_BY: Record<string, RegExp | undefined> = {
  "c++98": /is ambiguous/,
  "c++17":
    /C\+\+17|namespace 'std'|no template named|unknown type name '(string_view|byte)'|identifier '(gcd|lcm|size)'/,
  "c++20":
    /C\+\+20|namespace 'std'|ranges|views|'auto' not allowed|named '(contains|starts_with|ends_with)'/,
};

let channel: Channel<CompileRequest, CompileReply> | undefined;

async function compileAs(standard: string, code: string, kit: Files): Promise<CompileReply> {
  const files = channel ? undefined : kit;
  channel ??= new Channel("compile");
  try {
    channel.send({ files, code, standard });
    const reply = await channel.receive(TIME_LIMIT_MS);
    if (!reply) throw new LoadError("the compiler does not answer");
    return reply;
  } catch (error) {
    channel.close();
    channel = undefined;
    throw error;
  }
}

export async function compile(
  code: string,
  [usual = "", ...others]: string[],
  kit: Files,
): Promise<CompileReply & { build: Build }> {
  const first = await compileAs(usual, code, kit);
  const suggested = (standard: string): boolean =>
    !first.module && (SUGGESTED_BY[standard]?.test(first.messages) ?? false);
  for (const standard of others.filter(suggested)) {
    const other = await compileAs(standard, code, kit);
    if (other.module)
      return {
        ...other,
        build: { failed: false, messages: other.messages, otherStandard: standard },
      };
  }
  return {
    ...first,
    build: { failed: !first.module, messages: first.messages, otherStandard: undefined },
  };
}
