/** WebKit refuses more than 100 changes in 30 s, which a burst and then this rate stay under. */
const BURST = 20;
const INTERVAL_MS = 400;

/** Writes links to the browser's history. One that comes too soon waits, unless a later one takes its place. */
export class AddressBar {
  #waiting: { link: string; isNewEntry: boolean } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** When the changes so far will have been paid for, at the steady rate. */
  #paidAt = 0;

  write(link: string, isNewEntry: boolean): void {
    this.#waiting = { link, isNewEntry: isNewEntry || this.#waiting?.isNewEntry === true };
    this.#flush();
  }

  forget(): void {
    this.#waiting = undefined;
  }

  #flush(): void {
    clearTimeout(this.#timer);
    if (!this.#waiting) return;
    const { link, isNewEntry } = this.#waiting;
    const now = performance.now();
    const wait = this.#paidAt - now - BURST * INTERVAL_MS;
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#flush(), wait);
      return;
    }
    this.#paidAt = Math.max(this.#paidAt, now) + INTERVAL_MS;
    this.#waiting = undefined;
    history[isNewEntry ? "pushState" : "replaceState"](null, "", link);
  }
}
