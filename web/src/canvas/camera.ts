import { getViewportForBounds, type ReactFlowInstance, type Viewport } from '@xyflow/react';
import { around, centreOf, contains, type Point, type Rect, type Size } from './layout/geometry';

export const zoomLimits = { minZoom: 0.03, maxZoom: 2 };
const glide = () => ({ duration: matchMedia('(prefers-reduced-motion)').matches ? 0 : 200 });

/** The viewport that shows a rectangle whole, clear of the toolbar and the minimap, and no larger than life. */
export function viewportFor(rect: Rect, { width, height }: Size): Viewport {
  if (!rect.width) return { x: width / 2, y: height / 3, zoom: 1 };
  const within = (right: number, bottom: number) =>
    getViewportForBounds(rect, width, height, zoomLimits.minZoom, 1, {
      left: '32px',
      top: '68px',
      right: `${right}px`,
      bottom: `${bottom}px`,
    });
  const [beside, above] = [within(186, 24), within(32, 168)];
  return beside.zoom > above.zoom ? beside : above;
}

/** What part of the canvas is on the screen. */
export class Camera {
  element: HTMLElement | null = null;
  /** Where on the screen the pointer is, while it is over the canvas. */
  pointer?: Point;

  constructor(private flow: () => Pick<ReactFlowInstance, 'getViewport' | 'setViewport'>) {}

  get frame(): Rect {
    return this.element?.getBoundingClientRect() ?? { x: 0, y: 0, width: 0, height: 0 };
  }

  toCanvas(screen: Point): Point {
    const [{ x, y, zoom }, frame] = [this.flow().getViewport(), this.frame];
    return { x: (screen.x - frame.x - x) / zoom, y: (screen.y - frame.y - y) / zoom };
  }

  get visible(): Rect {
    const [{ zoom }, frame] = [this.flow().getViewport(), this.frame];
    return { ...this.toCanvas(frame), width: frame.width / zoom, height: frame.height / zoom };
  }

  fit(rect: Rect) {
    void this.flow().setViewport(viewportFor(rect, this.frame), glide());
  }

  centre({ x, y }: Point, zoom = this.flow().getViewport().zoom) {
    const { width, height } = this.frame;
    void this.flow().setViewport({ x: width / 2 - x * zoom, y: height / 2 - y * zoom, zoom }, glide());
  }

  /** Moves only if some of the rectangle is out of sight. */
  reveal(rect: Rect) {
    const { visible } = this;
    const room = around(centreOf(visible), { width: visible.width - rect.width, height: visible.height - rect.height });
    if (room.width < 0 || room.height < 0) this.fit(rect);
    else if (!contains(room, centreOf(rect))) this.centre(centreOf(rect));
  }

  zoomBy(factor: number) {
    const zoom = this.flow().getViewport().zoom * factor;
    this.centre(centreOf(this.visible), Math.min(Math.max(zoom, zoomLimits.minZoom), zoomLimits.maxZoom));
  }

  panBy(by: Point) {
    const { x, y, zoom } = this.flow().getViewport();
    void this.flow().setViewport({ x: x - by.x, y: y - by.y, zoom });
  }
}
