// Aligned tables, for any script and any width of terminal.
import stringWidth from "string-width";
import type { Column } from "../../operations/kinds";
import { paint, print, printable, type Style } from "../terminal";

export interface StyledColumn<T> extends Column<T> {
  readonly style?: (row: T) => Style | undefined;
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

/** Only elastic columns are cut, so names and ids can always be copied. */
export function renderTable<T>(columns: readonly StyledColumn<T>[], rows: readonly T[], room?: number): string[] {
  const laid = columns.map((column) => {
    const cells = rows.map((row) => {
      const text = String(column.value(row) ?? "");
      return oneLine(column.elastic ? text.slice(0, MEASURED) : text) || "-";
    });
    const natural = cells.reduce((most, cell) => Math.max(most, stringWidth(cell)), column.title.length);
    return { column, cells, width: column.elastic && room === undefined ? Math.min(natural, WIDEST) : natural };
  });
  const excess = (): number => laid.reduce((sum, { width }) => sum + width + GAP, -GAP) - (room ?? Infinity);
  while (excess() > 0) {
    const elastic = laid.filter(({ column }) => column.elastic);
    const widest = elastic.reduce<(typeof laid)[number] | undefined>(
      (a, b) => (a && a.width > b.width ? a : b),
      undefined,
    );
    if (!widest) break;
    if (widest.width > NARROWEST) widest.width--;
    // Rows that wrap cannot be read, so a column goes instead: the last one that may be cut.
    else laid.splice(laid.indexOf(elastic.at(-1) ?? widest), 1);
  }
  const line = (cellOf: (entry: (typeof laid)[number]) => readonly [string, Style | undefined]): string =>
    laid
      .map((entry, index) => {
        const [text, style] = cellOf(entry);
        const shown = cut(text, entry.width);
        const padded = index === laid.length - 1 ? shown : pad(shown, entry.width);
        return style ? paint(style, padded) : padded;
      })
      .join(" ".repeat(GAP));
  return [
    line(({ column }) => [column.title, "bold"]),
    ...rows.map((row, index) => line(({ column, cells }) => [cells[index] ?? "", column.style?.(row)])),
  ];
}

export function printTable<T>(columns: readonly StyledColumn<T>[], rows: readonly T[], wide = false): void {
  const shown = columns.filter((column) => wide || !column.wide);
  const room = process.stdout.isTTY ? process.stdout.columns || undefined : undefined;
  print(renderTable(shown, rows, room).join("\n"));
}
