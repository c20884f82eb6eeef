// A worker whose messages can be awaited, one after another.

import { LoadError } from "./download";

export class Channel<Request, Reply> {
  private readonly worker: Worker;
  private readonly unread: (Reply | LoadError)[] = [];
  private wake?: () => void;

  constructor(name: string) {
    this.worker = new Worker(`tools/${name}.js`, { type: "module" });
    const deliver = (message: Reply | LoadError): void => {
      this.unread.push(message);
      this.wake?.();
    };
    this.worker.onmessage = (event: MessageEvent<Reply>) => {
      deliver(event.data);
    };
    this.worker.onerror = (event) => {
      deliver(new LoadError(event.message));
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
    if (message instanceof LoadError) throw message;
    return message;
  }

  /** This ends even a program that hangs. */
  close(): void {
    this.worker.terminate();
    this.wake?.();
  }
}
