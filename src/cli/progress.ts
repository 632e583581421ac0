import { Worker } from "node:worker_threads";
import type { Listener } from "../engine/driver.js";
import type { Pattern } from "../engine/pattern.js";
import { printable } from "../ir/diagnostic.js";
import { type Board, ERASE_LINE, IS_DRAWN, LABEL_LENGTH, REWRITES, withLock } from "./progress-board.js";

const LABEL_BYTES = 256;
const LONG_BYTES = 1 << 20;
const LONG_SECONDS = 1;

/** A line on the terminal that says what a long run is doing. */
export class Progress implements Listener {
  private readonly board: Board = {
    numbers: new Int32Array(new SharedArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT)),
    label: new Uint8Array(new SharedArrayBuffer(LABEL_BYTES)),
    columns: process.stderr.columns || 80,
  };

  private isStarted: boolean = false;

  /** The thread takes some milliseconds to start, so it waits for a sign that the run may be long. */
  start(): void {
    if (this.isStarted) return;
    this.isStarted = true;
    const thread = new Worker(new URL("../progress-thread.js", import.meta.url), { workerData: this.board });
    // A run goes on without the line, should the terminal refuse it.
    thread.on("error", () => undefined).unref();
  }

  /** `size` is that of the input, in bytes. */
  show(label: string, size: number = 0): void {
    if (size > LONG_BYTES || process.uptime() > LONG_SECONDS) this.start();
    const bytes = Buffer.from(printable(label).replace(/\s/g, " ")).subarray(0, LABEL_BYTES);
    withLock(this.board, () => {
      this.board.label.set(bytes);
      this.board.numbers[LABEL_LENGTH] = bytes.length;
    });
  }

  /** Call it before anything else is written to the terminal. */
  hide(): void {
    const { numbers } = this.board;
    withLock(this.board, () => {
      if (numbers[IS_DRAWN]) process.stderr.write(ERASE_LINE);
      numbers[IS_DRAWN] = numbers[LABEL_LENGTH] = 0;
    });
  }

  rewritten(rule: Pattern | undefined): void {
    if (rule) this.board.numbers[REWRITES]++;
    if (!this.isStarted && process.uptime() > LONG_SECONDS) this.start();
  }
}
