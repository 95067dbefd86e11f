// What part of a drawing is in sight, and the pointers and the wheel that change that.

import type { HTMLAttributes, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const MAX_SCALE = 3;
const MIN_SCALE = 0.0005;
/** A pointer that moves less than this many pixels has clicked. */
const SLACK = 5;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** The point of the drawing that is in the middle, and the pixels for each of its own. */
export interface Camera extends Point {
  scale: number;
}

export function useSize(element: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = element.current!;
    const measure = () => setSize({ width: box.offsetWidth, height: box.offsetHeight });
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(box);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

export function zoomed(camera: Camera, factor: number): Camera {
  return { ...camera, scale: Math.min(MAX_SCALE, Math.max(MIN_SCALE, camera.scale * factor)) };
}

/** One pointer drags and two pinch. The wheel zooms only with Ctrl, as a touchpad's pinch sends it, so that the page still scrolls. */
export function useGestures(
  camera: Camera,
  onMove: (camera: Camera) => void,
): HTMLAttributes<HTMLDivElement> {
  const pointers = useRef(new Map<number, Point>()).current;
  const release = (event: PointerEvent) => pointers.delete(event.pointerId);
  return {
    onPointerDown: (event) => pointers.set(event.pointerId, event),
    onPointerUp: release,
    onPointerCancel: release,
    onPointerLeave: release,
    onPointerMove: (event) => {
      const last = pointers.get(event.pointerId);
      const box = event.currentTarget;
      if (!last || (!box.hasPointerCapture(event.pointerId) && apart(last, event) < SLACK)) return;
      box.setPointerCapture(event.pointerId);
      const other = [...pointers.values()].find((pointer) => pointer !== last);
      pointers.set(event.pointerId, event);
      const { x, y, scale } = camera;
      if (other) onMove(zoomed(camera, apart(other, event) / Math.max(1, apart(other, last))));
      else onMove({ x: x - (event.x - last.x) / scale, y: y - (event.y - last.y) / scale, scale });
    },
    onWheel: (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      onMove(zoomed(camera, 2 ** Math.max(-0.5, Math.min(0.5, -event.deltaY / 100))));
    },
  };
}

function apart(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
