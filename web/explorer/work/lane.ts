import workerScript from "../../generated/worker.txt";
import type { Progress } from "../../src/types.js";
import { failureOf, type Job, type Order, type Outcome, type Reply } from "./messages.js";

const WORKER_URL = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
/**
 * A page that is opened from a file shares no memory with its worker, so a job is stopped only by ending
 * that, and losing its databases. A job that is no longer wanted may therefore go on until it is this old.
 */
const GRACE_MS = 2000;
/** So many results of each kind of job are kept, so that Back shows them at once. */
const KEPT_RESULTS = 9;

export interface Client {
  onProgress: (progress: Progress) => void;
  onEnd: (outcome: Outcome<unknown>) => void;
}

interface Ticket {
  job: Job;
  /** It is gone once the job is withdrawn. */
  client: Client | undefined;
  startedAt: number;
}

/** A worker, and the jobs that wait for it. */
export class Lane {
  readonly #module: WebAssembly.Module;
  #kept: { name: string; text: string; result: unknown }[] = [];
  #worker: Worker | undefined;
  #running: Ticket | undefined;
  #waiting: Ticket[] = [];

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Gives the function that withdraws the job, after which its client hears no more. */
  submit(job: Job, client: Client): () => void {
    const text = JSON.stringify(job);
    const known = this.#kept.find((entry) => entry.text === text);
    if (known) {
      client.onEnd({ result: known.result });
      return () => undefined;
    }
    const ticket: Ticket = { job, client, startedAt: 0 };
    this.#waiting.push(ticket);
    this.#startNext();
    return () => this.#withdraw(ticket);
  }

  #withdraw(ticket: Ticket): void {
    ticket.client = undefined;
    this.#waiting = this.#waiting.filter((other) => other !== ticket);
    if (this.#running !== ticket) return;
    const stop = () => {
      if (this.#running !== ticket) return;
      const { builds } = ticket.job;
      if (builds && builds === this.#waiting[0]?.job.builds) setTimeout(stop, GRACE_MS);
      else this.#finish(true);
    };
    setTimeout(stop, ticket.startedAt + GRACE_MS - performance.now());
  }

  #startNext(): void {
    const ticket = this.#running ? undefined : this.#waiting.shift();
    if (!ticket) return;
    this.#running = ticket;
    ticket.startedAt = performance.now();
    this.#worker ??= this.#newWorker();
    this.#worker.postMessage({ ...ticket.job, module: this.#module } satisfies Order);
  }

  #newWorker(): Worker {
    const worker = new Worker(WORKER_URL);
    const hear = (reply: Reply) => {
      if (worker === this.#worker) this.#hear(reply);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => hear(data);
    worker.onerror = ({ message }) =>
      hear({ outcome: { failure: failureOf(message) }, isSpent: true });
    return worker;
  }

  #hear(reply: Reply): void {
    if (!this.#running) return;
    const { job, client } = this.#running;
    if ("progress" in reply) return client?.onProgress(reply.progress);
    if (!reply.outcome.failure) this.#keep(job, reply.outcome.result);
    client?.onEnd(reply.outcome);
    this.#finish(reply.isSpent);
  }

  #keep(job: Job, result: unknown): void {
    const alike = this.#kept.filter(({ name }) => name === job.name);
    const outdated = alike.at(-KEPT_RESULTS);
    this.#kept = this.#kept.filter((entry) => entry !== outdated);
    this.#kept.push({ name: job.name, text: JSON.stringify(job), result });
  }

  #finish(endsWorker: boolean): void {
    if (endsWorker) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    this.#running = undefined;
    this.#startNext();
  }
}
