// Runs one task at a time, of which only the latest matters.

/** A task that has just begun is left to finish, because stopping the engine costs more than most runs do. */
export class Latest {
  static WORTH_FINISHING_MS = 150;
  #task = new AbortController();
  #stopper = new AbortController();

  /** The task checks `isLatest` before it shows anything. */
  begin() {
    const stopper = this.#stopper;
    this.#task.abort();
    setTimeout(() => stopper.abort(), Latest.WORTH_FINISHING_MS);
    const task = (this.#task = new AbortController());
    this.#stopper = new AbortController();
    return { signal: this.#stopper.signal, isLatest: () => !task.signal.aborted };
  }

  stop() {
    this.#task.abort();
    this.#stopper.abort();
  }
}
