// A worker whose messages can be awaited, one after another.

import { Trouble } from "./trouble";

export class Channel<Request, Reply> {
  private readonly worker: Worker;
  private readonly unread: (Reply | Trouble)[] = [];
  private wake?: () => void;

  constructor(name: string) {
    this.worker = new Worker(`tools/${name}.js`, { type: "module" });
    const deliver = (message: Reply | Trouble): void => {
      this.unread.push(message);
      this.wake?.();
    };
    this.worker.onmessage = (event: MessageEvent<Reply>) => {
      deliver(event.data);
    };
    this.worker.onerror = (event) => {
      // A script that did not arrive gives an event with no message.
      deliver(
        event.message ? Trouble.of(event.message) : new Trouble("network", `tools/${name}.js`),
      );
    };
  }

  send(request: Request): void {
    this.worker.postMessage(request);
  }

  /** Nothing, if no message comes in time. */
  async receive(milliseconds: number): Promise<Reply | undefined> {
    if (this.unread.length === 0) {
      let timer: number | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        // If the page was busy, a message may be waiting behind this timer. So it looks once more.
        timer = setTimeout(() => (timer = setTimeout(resolve, 20)), milliseconds);
      });
      clearTimeout(timer);
    }
    const message = this.unread.shift();
    if (message instanceof Trouble) throw message;
    return message;
  }

  /** This ends even a program that hangs. */
  close(): void {
    this.worker.terminate();
    this.wake?.();
  }
}
