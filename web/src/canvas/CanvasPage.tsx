import '@xyflow/react/dist/base.css';
import './canvas.css';
import './nodes/nodes.css';
import { Button, Center, Loader } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { ReactFlowProvider, useReactFlow } from '@xyflow/react';
import { SearchX } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import { ApiError, useMe } from '../api';
import { canvasRoute, EmptyState, notify } from '../ui';
import { useStore } from '../ui/store';
import { Camera } from './camera';
import { arrivals, Editor, EditorContext } from './Editor';
import { groupQuery, type LoadedGroup } from './group';
import { Header } from './Header';
import { centreOf } from './layout/geometry';
import { sceneBounds } from './layout/scene';
import { farZoom } from './nodes/detail';
import { Palette } from './Palette';
import { paletteIsOpen } from './panels';
import { Stage } from './Stage';
import { useLiveGroup } from './useLiveGroup';
import { useShortcuts } from './useShortcuts';

function Canvas({ routeId, componentId, loaded }: { routeId: string; componentId?: string; loaded: LoadedGroup }) {
  const me = useMe();
  const [, navigate] = useLocation();
  const flow = useReactFlow();
  const latestFlow = useRef(flow);
  latestFlow.current = flow;
  const [editor] = useState(() => new Editor(routeId, loaded, me, new Camera(() => latestFlow.current), navigate));
  useLiveGroup(editor, loaded);
  useShortcuts(editor);
  useDocumentTitle(`${loaded.group.name} · Runnel`);

  useEffect(() => {
    const ids = arrivals.get(editor.groupId);
    if (!ids || !flow.viewportInitialized) return;
    arrivals.delete(editor.groupId);
    editor.show(ids);
  }, [editor, flow]);

  useEffect(() => {
    if (!componentId || !flow.viewportInitialized) return;
    editor.select([componentId]);
    const rect = sceneBounds(editor.scene, editor.selected.get());
    if (!rect.width) notify('That component is not on this canvas.');
    else if (flow.getZoom() < farZoom) editor.camera.centre(centreOf(rect), 0.8);
    else editor.camera.reveal(rect);
    // So that a second link to the same component finds it again.
    navigate(canvasRoute(routeId), { replace: true });
  }, [componentId, editor, flow, navigate, routeId]);

  return (
    <EditorContext value={editor}>
      <div className="canvas">
        <Header loaded={loaded} />
        {useStore(paletteIsOpen) && me.can('editor') && <Palette />}
        <Stage />
      </div>
    </EditorContext>
  );
}

export function CanvasPage() {
  const { groupId = 'root', componentId } = useParams();
  const { data, error } = useQuery(groupQuery(groupId));
  // While the server is out of reach, the last flow stays in view.
  if (error && (!data || (error instanceof ApiError && error.status === 404))) {
    const home = groupId !== 'root' && (
      <Button component={Link} href={canvasRoute()}>
        Go to the root group
      </Button>
    );
    return (
      <EmptyState icon={SearchX} title="This group cannot be opened" action={home}>
        {error.message}
      </EmptyState>
    );
  }
  if (!data)
    return (
      <Center h="100%" bg="var(--ground)">
        <Loader size="sm" aria-label="Loading" />
      </Center>
    );
  return (
    <ReactFlowProvider key={groupId}>
      <Canvas routeId={groupId} componentId={componentId} loaded={data} />
    </ReactFlowProvider>
  );
}
