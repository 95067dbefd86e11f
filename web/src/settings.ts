// JavaScript's values as the text that the tool's flags take. The library reads and checks that.

import { InputError } from "./errors.js";

/** Names and texts in turn. An option that is off or has no value is left out. */
export function settingsOf(options: object): string[] {
  return Object.entries(options).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined || value === null || value === false) return [];
    return textsOf(name, value).flatMap((text) => [name, text]);
  });
}

function textsOf(name: string, value: unknown): string[] {
  const plain = (item: unknown): string => plainText(name, item);
  if (name === "goal") return [boardText(value)];
  if (Array.isArray(value)) {
    if (value.length === 0) throw new InputError(`\`${name}\` is an empty list`);
    if (name === "size") return [value.map(plain).join("x")];
    if (name === "fixed") return [value.map(plain).join(",")];
    if (name === "distance") return [value.map(plain).join("..")];
    return value.map(plain);
  }
  if (["cost", "h_values"].includes(name) && typeof value === "object" && value !== null) {
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    const assignments = entries.map((pair) => pair.map(plain).join("="));
    return name === "cost" ? [assignments.join(",")] : assignments;
  }
  return [plain(value)];
}

function plainText(name: string, value: unknown): string {
  switch (typeof value) {
    case "number":
      // `String` rounds the last digits of a large one.
      return String(Number.isInteger(value) ? BigInt(value) : value);
    case "string":
    case "bigint":
    case "boolean":
      return String(value);
    default:
      throw new InputError(`\`${name}\` cannot be of type ${typeof value}`);
  }
}

export function boardText(board: unknown): string {
  if (typeof board === "string") return board;
  const items = listOf(board);
  if (!items) throw new InputError("a board is text, a list of tiles or a list of rows");
  const rows = items.map(listOf);
  const hasRows = rows.length > 0 && rows.every((row) => row !== undefined);
  return (hasRows ? rows : [items]).map((row) => row.map(tileText).join(" ")).join("/");
}

function listOf(value: unknown): unknown[] | undefined {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList ? Array.from(value as ArrayLike<unknown>) : undefined;
}

function tileText(tile: unknown): string {
  if (tile === null) return "0";
  if (typeof tile === "number" && Number.isInteger(tile) && tile >= 0) return String(tile);
  // As it comes from a page's attributes.
  if (typeof tile === "string" && /^\d+$/.test(tile)) return tile;
  const shown = typeof tile === "number" ? tile : `of type ${typeof tile}`;
  throw new InputError(`a tile is a whole number, or 0 or null for the blank, not ${shown}`);
}
