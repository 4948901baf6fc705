import { useEffect, useRef } from 'preact/hooks';
import type UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { clockOf } from '../../play/words.ts';

const HEIGHT = 130;
const AXIS = {
  stroke: '#bdb9a4',
  font: '11px system-ui, sans-serif',
  grid: { stroke: '#ffffff14', width: 1 },
  ticks: { show: false },
};
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

/** One count over the world's time. The library is fetched only when a chart is first shown. */
export function Chart({ ticks, counts, tickRate }: { ticks: number[]; counts: number[]; tickRate: number }) {
  const element = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot | undefined>(undefined);
  const data = useRef<UPlot.AlignedData>([ticks, counts]);
  data.current = [ticks, counts];
  useEffect(() => {
    void import('uplot').then(({ default: Plot }) => {
      if (!element.current) return;
      const options: UPlot.Options = {
        width: element.current.clientWidth,
        height: HEIGHT,
        cursor: { drag: { x: false, y: false }, y: false },
        scales: { x: { time: false } },
        axes: [
          {
            ...AXIS,
            size: 22,
            space: 60,
            incrs: [1, 5, 15, 60, 300, 900, 3600, 21_600, 86_400, 864_000].map((seconds) => seconds * tickRate),
            values: (_, splits) => splits.map((tick) => clockOf(tick, tickRate)),
          },
          {
            ...AXIS,
            size: 48,
            space: 24,
            values: (_, splits) => splits.map((count) => (Number.isInteger(count) ? compact.format(count) : '')),
          },
        ],
        series: [
          { label: 'Time', value: (_, tick) => (tick === null ? '–' : clockOf(tick, tickRate)) },
          { label: 'Living', stroke: '#f2c75c', fill: '#f2c75c22', width: 2, points: { show: false } },
        ],
      };
      plot.current = new Plot(options, data.current, element.current);
    });
    return () => plot.current?.destroy();
  }, [tickRate]);
  useEffect(() => plot.current?.setData(data.current), [ticks, counts]);
  return <div class="chart" ref={element} />;
}
