import { useComputedColorScheme } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useEffect, useRef } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { formatTime } from '../data/times';
import './history.css';

export interface ChartKind {
  title: string;
  /** Labels by the API's field. */
  lines: Record<string, string>;
  format(value: number): string;
  /** The steps that the axis may take. */
  steps?: number[];
}

const wholeSteps = Array.from({ length: 13 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

export function Chart({ kind, data, seconds }: { kind: ChartKind; data: uPlot.AlignedData; seconds: number }) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const scheme = useComputedColorScheme();
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  useEffect(() => {
    if (!holder.current || width === 0) return;
    // A canvas cannot use a style sheet's variables.
    const style = getComputedStyle(holder.current);
    const color = (name: string) => () => style.getPropertyValue(name);
    const axis = {
      stroke: color('--mantine-color-dimmed'),
      grid: { stroke: color('--line'), width: 1 },
      ticks: { show: false },
      font: `11px ${style.fontFamily}`,
    };
    const newest = (chart: uPlot, series: number) => chart.data[series]?.at(-1);
    const chart = new uPlot(
      {
        width,
        height: 116,
        cursor: { sync: { key: 'status history' }, drag: { x: false }, y: false },
        scales: {
          x: { range: (_, _first, last) => [last - seconds, last + seconds / 100] },
          y: { range: (_, _least, most) => [0, Math.max(most * 1.1, 2)] },
        },
        axes: [
          { ...axis, size: 24, space: 70, values: (_, times) => times.map((time) => formatTime(time * 1000).slice(-8, -3)) },
          { ...axis, size: 68, incrs: kind.steps ?? wholeSteps, values: (_, values) => values.map(kind.format) },
        ],
        series: [
          { label: 'At', value: (_, time, _series, index) => (index === null ? 'present' : formatTime(time * 1000).slice(-8)) },
          ...Object.values(kind.lines).map((label, i): uPlot.Series => ({
            label,
            width: 2,
            // The present is marked, since a new component has no other point to draw a line to.
            points: {
              show: true,
              size: 6,
              fill: color(i === 0 ? '--accent' : '--warn'),
              filter: (self) => [self.data[0].length - 1],
            },
            stroke: color(i === 0 ? '--accent' : '--warn'),
            dash: i === 0 ? undefined : [6, 4],
            value(self, hovered, series, index) {
              const value = index === null ? newest(self, series) : hovered;
              return value == null ? '–' : kind.format(value);
            },
          })),
        ],
      },
      undefined,
      holder.current,
    );
    plot.current = chart;
    return () => chart.destroy();
  }, [kind, width, scheme, seconds]);
  useEffect(() => {
    plot.current?.setData(data);
    plot.current?.setLegend({ idx: plot.current.cursor.idx ?? undefined });
  });
  return (
    <figure className="chart" aria-label={kind.title}>
      <figcaption>{kind.title}</figcaption>
      <div ref={ref}>
        <div ref={holder} />
      </div>
    </figure>
  );
}
