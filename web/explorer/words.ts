import type { Count } from "../src/types.js";

export function grouped(count: Count): string {
  return count.toLocaleString("en-US", { maximumFractionDigits: 3 });
}

export function plural(count: Count, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A library's message, which is written to follow `error:`, as a sentence of its own. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
}

/** A solution as the tool writes it. Only directions stand without a space between them. */
export function written(moves: string[]): string {
  return moves.join(moves.every((move) => /^[LRUD]\d*$/.test(move)) ? "" : " ");
}
