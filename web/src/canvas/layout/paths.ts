import { distance, type Point, toward } from './geometry';

const cornerRadius = 14;
const head = { length: 11, halfWidth: 5 };

const text = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** The SVG paths of a line with round corners, and of the arrowhead at its end. */
export function pathsOf(line: Point[]): { stroke: string; arrow: string } {
  const [before, tip] = line.slice(-2) as [Point, Point];
  const base = toward(tip, before, head.length);
  const scale = head.halfWidth / head.length;
  const wing = (side: number) => ({ x: base.x + side * scale * (tip.y - base.y), y: base.y - side * scale * (tip.x - base.x) });
  const stroke = line.map((point, i) => {
    const [previous, next] = [line[i - 1], line[i + 1]];
    if (!previous) return `M${text(point)}`;
    if (!next) return `L${text(base)}`;
    const radius = Math.min(cornerRadius, distance(previous, point) / 2, distance(point, next) / 2);
    return `L${text(toward(point, previous, radius))}Q${text(point)} ${text(toward(point, next, radius))}`;
  });
  return { stroke: stroke.join(''), arrow: `M${text(tip)}L${text(wing(1))}L${text(wing(-1))}Z` };
}
