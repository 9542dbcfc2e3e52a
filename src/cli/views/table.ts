// Aligned tables, for any script and any width of terminal.
import stringWidth from "string-width";
import type { Column } from "../../operations/kinds";
import { paint, print, printable, type Style } from "../terminal";

export interface StyledColumn<T> extends Column<T> {
  readonly style?: (row: T) => Style | undefined;
}

interface Laid<T> {
  readonly column: StyledColumn<T>;
  readonly cells: readonly string[];
  width: number;
}

const GAP = 2;
const NARROWEST = 12;
/** Of a cell that may be cut, when there is no terminal to fit. */
const WIDEST = 80;
/** No terminal shows more of one cell, and measuring a whole document is slow. */
const MEASURED = 1000;

export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, " ").trim());
}

export function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let kept = "";
  let used = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    used += stringWidth(segment);
    if (used >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

export function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - stringWidth(text)));
}

/** Narrows the widest elastic columns until the table fits. Returns whether it does. */
function squeeze<T>(laid: readonly Laid<T>[], room: number): boolean {
  for (let total = laid.reduce((sum, { width }) => sum + width + GAP, -GAP); total > room; total--) {
    const yielding = laid.filter(({ column, width }) => column.elastic && width > (column.narrowest ?? NARROWEST));
    const widest = yielding.sort((a, b) => a.width - b.width).at(-1);
    if (!widest) return false;
    widest.width--;
  }
  return true;
}

function layOut<T>(columns: readonly StyledColumn<T>[], rows: readonly T[], widest: number): Laid<T>[] {
  return columns.map((column) => {
    const cells = rows.map((row) => {
      const text = String(column.value(row) ?? "");
      return oneLine(column.elastic ? text.slice(0, MEASURED) : text) || "-";
    });
    const natural = cells.reduce((most, cell) => Math.max(most, stringWidth(cell)), column.title.length);
    return { column, cells, width: column.elastic ? Math.min(natural, widest) : natural };
  });
}

/**
 * Only elastic columns are cut, so names and ids can always be copied. Rows that wrap cannot be read: when cutting is
 * not enough, the last elastic column goes, or with `keepAll` each row becomes a list.
 */
export function renderTable<T>(
  columns: readonly StyledColumn<T>[],
  rows: readonly T[],
  room?: number,
  keepAll = false,
): string[] {
  const whole = layOut(columns, rows, room ?? WIDEST);
  for (let kept = whole; ; ) {
    const laid = kept.map((entry) => ({ ...entry }));
    if (room === undefined || squeeze(laid, room)) return asGrid(laid, rows);
    const last = kept.findLast(({ column }) => column.elastic);
    if (keepAll || !last) return asLists(whole, rows.length, room);
    kept = kept.filter((entry) => entry !== last);
  }
}

function asGrid<T>(laid: readonly Laid<T>[], rows: readonly T[]): string[] {
  const line = (cellOf: (entry: Laid<T>) => readonly [string, Style | undefined]): string =>
    laid
      .map((entry) => {
        const [text, style] = cellOf(entry);
        const shown = cut(text, entry.width);
        const padded = entry === laid.at(-1) ? shown : pad(shown, entry.width);
        return style ? paint(style, padded) : padded;
      })
      .join(" ".repeat(GAP));
  return [
    line(({ column }) => [column.title, "bold"]),
    ...rows.map((row, index) => line(({ column, cells }) => [cells[index] ?? "", column.style?.(row)])),
  ];
}

function asLists<T>(laid: readonly Laid<T>[], length: number, room: number): string[] {
  const indent = Math.max(...laid.map(({ column }) => column.title.length)) + GAP;
  const listOf = (index: number): string[] =>
    laid.map(({ column, cells }) => {
      const cell = cells[index] ?? "";
      return paint("bold", pad(column.title, indent)) + (column.elastic ? cut(cell, room - indent) : cell);
    });
  return Array.from({ length }, (_, index) => ["", ...listOf(index)])
    .flat()
    .slice(1);
}

export function printTable<T>(columns: readonly StyledColumn<T>[], rows: readonly T[], wide = false): void {
  const shown = columns.filter((column) => wide || !column.wide);
  const room = process.stdout.isTTY ? process.stdout.columns || undefined : undefined;
  print(renderTable(shown, rows, room, wide).join("\n"));
}
