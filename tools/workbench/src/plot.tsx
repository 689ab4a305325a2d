// Two fields of a collection against each other, with an arrow for each entry that the draft moves.
import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { type Sheet, fullLabel, sheets } from "./cells.js";
import type { Row } from "./model.js";
import { counted } from "./notices.js";
import { draftSignal } from "./state.js";

type Point = [number, number];
const margin = { left: 52, right: 18, top: 18, bottom: 42 };
const mostStill = 1500;

const choice = draftSignal<{ key?: string; 0?: number; 1?: number }>({});
/** On a wide screen the plot is beside the list, and not above it. */
const isOpen = signal(innerWidth > 1000);

/** The columns with numbers that are not the same for every entry. */
function varying(sheet: Sheet): number[] {
  return sheet.columns.flatMap(({ control }, index) => {
    const first = sheet.rows[0]?.cells[index];
    return control === "number" && sheet.lines.some(({ now }) => now?.cells[index] !== first) ? [index] : [];
  });
}

/** Round numbers that span the values and zero. */
function ticksFor(values: number[]): number[] {
  const [low, high] = values.reduce<Point>(([least, most], value) => [Math.min(least, value), Math.max(most, value)], [0, 0]);
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, index) => (first + index) * step);
}

function Chart({ sheet, fields }: { sheet: Sheet; fields: Point }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const width = useSignal(360);
  const pointed = useSignal("");
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (width.value = entry?.contentRect.width || 360));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const height = Math.min(420, Math.max(300, width.value * 0.6));

  const pointOf = (row?: Row) => {
    const pair = fields.map((index) => row?.cells[index]);
    return pair.every((value) => typeof value === "number") ? (pair as Point) : undefined;
  };
  const all = sheet.lines.flatMap(({ name, old, now }) => {
    const [from, to] = [pointOf(old), pointOf(now)];
    return to ? [{ name, from, to, isMoved: !old || String(from) !== String(to) }] : [];
  });
  const moved = all.filter(({ isMoved }) => isMoved);
  const still = all.filter(({ isMoved }) => !isMoved).filter((_, index) => index % Math.ceil(all.length / mostStill) === 0);
  const [xTicks = [], yTicks = []] = ([0, 1] as const).map((axis) => ticksFor(all.flatMap(({ from, to }) => [(from ?? to)[axis], to[axis]])));
  const share = (value: number, [first = 0, ...rest]: number[]) => (value - first) / ((rest.at(-1) ?? 1) - first);
  const x = (value: number) => margin.left + share(value, xTicks) * (width.value - margin.left - margin.right);
  const y = (value: number) => height - margin.bottom - share(value, yTicks) * (height - margin.top - margin.bottom);
  const [xLabel, yLabel] = fields.map((index) => sheet.columns.map(fullLabel)[index]);
  const tick = (value: number) => value.toLocaleString("en", { notation: Math.abs(value) < 1e4 ? "standard" : "compact" });

  // A name is left out where it would cover another.
  const taken: { left: number; right: number; top: number }[] = [];
  const hasRoom = (left: number, right: number, top: number) =>
    left > 0 && !taken.some((other) => left < other.right && other.left < right && Math.abs(other.top - top) < 15) && taken.push({ left, right, top });
  const described = ({ name, from, to }: (typeof all)[number]) => `${name}: ${from && String(from) !== String(to) ? `${from.join(", ")} → ` : ""}${to.join(", ")}`;
  // A finger is wider than a dot, so the nearest dot is the one meant.
  const point = ({ offsetX, offsetY }: PointerEvent) => {
    const distance = ({ to }: (typeof all)[number]) => Math.hypot(x(to[0]) - offsetX, y(to[1]) - offsetY);
    const nearest = all.reduce((least, dot) => Math.min(least, distance(dot)), 30);
    pointed.value = all.filter((dot) => distance(dot) === nearest).slice(0, 4).map(described).join("; ");
  };
  const lacking = sheet.lines.filter(({ now }) => now).length - all.length;
  const thinned = all.length - still.length - Math.min(moved.length, mostStill);
  return (
    <div ref={box}>
      <svg class="plot" onPointerDown={point} onPointerMove={point} width={width.value} height={height} role="img" aria-label={`${yLabel} against ${xLabel}. ${moved.length} of ${all.length} entries move.`}>
        <marker id="head" viewBox="0 0 8 8" refX="11" refY="4" markerWidth="5" markerHeight="5" orient="auto">
          <path d="M0 0l8 4-8 4z" />
        </marker>
        {xTicks.map((value) => (
          <text x={x(value)} y={height - margin.bottom + 17} text-anchor="middle">{tick(value)}</text>
        ))}
        {yTicks.map((value) => (
          <>
            <line class="rule" x1={margin.left} x2={width.value - margin.right} y1={y(value)} y2={y(value)} />
            <text x={margin.left - 8} y={y(value) + 4} text-anchor="end">{tick(value)}</text>
          </>
        ))}
        <text class="axis" x={(width.value + margin.left) / 2} y={height - 5} text-anchor="middle">{xLabel}</text>
        <text class="axis" transform={`translate(12 ${(height - margin.bottom) / 2}) rotate(-90)`} text-anchor="middle">{yLabel}</text>
        {still.map(({ to }) => (
          <circle class="still" cx={x(to[0])} cy={y(to[1])} r="3.500" />
        ))}
        {moved.slice(0, mostStill).map(({ name, from, to }) => {
          const [left, top] = [x(to[0]), y(to[1])];
          const length = 8 * name.length;
          const isFarRight = left + length + 7 > width.value;
          const start = isFarRight ? left - 7 - length : left + 7;
          return (
            <g class="moved">
              {from && <circle class="old" cx={x(from[0])} cy={y(from[1])} r="3.500" />}
              {from && <line class="arrow" x1={x(from[0])} y1={y(from[1])} x2={left} y2={top} marker-end="url(#head)" />}
              <circle cx={left} cy={top} r="4.500" />
              {hasRoom(start, start + length, top) && <text x={left + (isFarRight ? -7 : 7)} y={top - 7} text-anchor={isFarRight ? "end" : "start"}>{name}</text>}
            </g>
          );
        })}
      </svg>
      <p class="pointed" role="status">{pointed.value || "Each dot is an entry; touch one for its name. An arrow shows where your mod moves it."}</p>
      <small>
        {lacking > 0 && `${counted(lacking, "entry is", "entries are")} left out for lack of one of these values. `}
        {thinned > 0 && `${counted(thinned, "more dot is", "more dots are")} not drawn.`}
      </small>
    </div>
  );
}

export function Plot(): JSX.Element | null {
  const movesIn = (sheet: Sheet, index: number) => sheet.lines.filter(({ old, now }) => old?.cells[index] !== now?.cells[index]).length;
  const fit = sheets.value.filter(({ key }) => key).map((sheet) => ({ sheet, numbers: varying(sheet) })).filter(({ numbers }) => numbers.length > 1);
  const open =
    fit.find(({ sheet }) => sheet.key === choice.value.key) ??
    fit.find(({ sheet, numbers }) => numbers.some((index) => movesIn(sheet, index) > 0)) ??
    fit[0];
  if (!open) return null;
  const { sheet, numbers } = open;
  // The first axis is the field that the draft changes most. The second is one that the changed entries have too.
  const variety = (index: number) => new Set(sheet.rows.map(({ cells }) => cells[index])).size;
  const best = (among: number[], score: (index: number) => number) =>
    among.map((index) => ({ index, score: 1e6 * score(index) + variety(index) })).sort((a, b) => b.score - a.score)[0]?.index ?? 0;
  const main = best(numbers, (index) => movesIn(sheet, index));
  const moved = sheet.lines.filter(({ old, now }) => old?.cells[main] !== now?.cells[main]);
  const shared = (index: number) => moved.filter(({ now }) => typeof now?.cells[index] === "number").length;
  const other = best(numbers.filter((index) => index !== main), (index) => 1e6 * shared(index) + movesIn(sheet, index));
  const likely = [main, other].sort((a, b) => variety(b) - variety(a));
  const fields = ([0, 1] as const).map((axis) => numbers.find((index) => index === choice.value[axis]) ?? likely[axis]) as Point;
  const axisChooser = (axis: 0 | 1, label: string) => (
    <select aria-label={label} value={fields[axis]} onChange={({ currentTarget }) => (choice.value = { ...fields, key: sheet.key, [axis]: Number(currentTarget.value) })}>
      {numbers.map((index) => (
        <option value={index}>{sheet.columns.map(fullLabel)[index]}</option>
      ))}
    </select>
  );
  return (
      <details class="panel" open={isOpen.value} onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}>
        <summary>Plot the balance</summary>
        <div class="row">
          <select aria-label="Section to plot" value={sheet.key} onChange={({ currentTarget }) => (choice.value = { key: currentTarget.value })}>
            {fit.map((each) => (
              <option value={each.sheet.key}>{each.sheet.label}</option>
            ))}
          </select>
          {axisChooser(1, "Field that runs up")} against {axisChooser(0, "Field that runs across")}
        </div>
        <Chart sheet={sheet} fields={fields} />
      </details>
  );
}
