import { ViewportPortal } from '@xyflow/react';
import { memo, type MouseEvent, type PointerEvent, useMemo } from 'react';
import { useActivity } from './activity';
import { type Editor, useEditor } from './Editor';
import { centreOf, contains, nearestSegment } from './layout/geometry';
import { pathsOf } from './layout/paths';
import { type Scene, snapped, type Wire } from './layout/scene';
import { loadOf } from './nodes/Card';

const pointOf = (editor: Editor, event: MouseEvent) => snapped(editor.camera.toCanvas({ x: event.clientX, y: event.clientY }));

const WirePath = memo(function WirePath({
  id,
  selected,
  ...paths
}: {
  id: string;
  stroke: string;
  arrow: string;
  tether?: string;
  selected: boolean;
}) {
  return (
    <g className="wire nopan" data-wire={id} data-load={useActivity(id, loadOf)} data-selected={selected || undefined}>
      <path className="reach" d={paths.stroke} />
      <path className="stroke" d={paths.stroke} />
      <path className="arrow" d={paths.arrow} />
      {paths.tether && <path className="tether" d={paths.tether} />}
    </g>
  );
});

function Bends({ wire }: { wire: Wire }) {
  const editor = useEditor();
  const { id } = wire.component;
  return wire.bends.map(({ x, y }, i) => {
    const placesAt = (event: PointerEvent) => ({
      [id]: { bends: wire.bends.with(i, pointOf(editor, event)), labelIndex: wire.labelIndex },
    });
    return (
      <circle
        key={i}
        className="bend nopan"
        cx={x}
        cy={y}
        r={6}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && editor.preview(placesAt(event))}
        onPointerUp={(event) => editor.unsaved.get()[id] && editor.place(placesAt(event))}
        onDoubleClick={() =>
          editor.place({ [id]: { bends: wire.bends.toSpliced(i, 1), labelIndex: wire.labelIndex - Number(i < wire.labelIndex) } })
        }
      />
    );
  });
}

/** Draws all of a group's connections in one picture, beneath the boxes and cards. */
export function Wires({ scene, selected }: { scene: Scene; selected: Set<string> }) {
  const editor = useEditor();
  const editable = editor.me.can('editor');
  const wireOf = ({ target }: MouseEvent) =>
    scene.wires.get((target as Element).closest('[data-wire]')?.getAttribute('data-wire') ?? '');
  const paths = useMemo(
    () =>
      [...scene.wires].map(([id, { line, rect, onLine }]) => {
        const centre = centreOf(rect);
        return {
          id,
          ...pathsOf(line),
          tether: contains(rect, onLine) ? undefined : `M${onLine.x} ${onLine.y}L${centre.x} ${centre.y}`,
        };
      }),
    [scene],
  );

  function select(event: MouseEvent) {
    const id = wireOf(event)?.component.id;
    if (id) editor.select(event.shiftKey || event.ctrlKey || event.metaKey ? [...selected, id] : [id]);
  }

  function bend(event: MouseEvent) {
    const [wire, point] = [wireOf(event), pointOf(editor, event)];
    if (!wire || !editable) return;
    // The card keeps its place, as a bend of its own.
    const bends = wire.bends.length ? wire.bends : [wire.onLine];
    const index = nearestSegment(wire.bends.length ? wire.line : wire.line.toSpliced(1, 0, wire.onLine), point);
    void editor.place({
      [wire.component.id]: {
        bends: bends.toSpliced(index, 0, point),
        labelIndex: wire.labelIndex + Number(index <= wire.labelIndex),
      },
    });
  }

  const [onlyId = ''] = selected.size === 1 ? selected : [];
  const bent = editable && scene.wires.get(onlyId);
  return (
    <ViewportPortal>
      <svg className="wires" aria-hidden onClick={select} onDoubleClick={bend}>
        {paths.map((path) => (
          <WirePath key={path.id} {...path} selected={selected.has(path.id)} />
        ))}
        {bent && <Bends wire={bent} />}
      </svg>
    </ViewportPortal>
  );
}
