import { Handle, NodeResizer, Position } from '@xyflow/react';
import { ArrowDown, Folder, Funnel, Globe, LogIn, LogOut } from 'lucide-react';
import { use } from 'react';
import { type FlowComponent, type Kind, shortType } from '../../api';
import { useEditor } from '../Editor';
import type { Rect } from '../layout/geometry';
import { canSend, problemsOf, stateOf } from '../state';
import { IsFar } from './detail';
import { Figures } from './figures';
import { BulletinMark, StateCounts, StateMark, VersionMark } from './marks';

type Props<K extends Kind> = { component: FlowComponent<K>; selected: boolean };

/** The arrow from which a connection is dragged. */
function Outlet({ component }: { component: FlowComponent }) {
  const { me } = useEditor();
  return (
    canSend(component) &&
    me.can('editor') && (
      <Handle type="source" position={Position.Bottom} isConnectableEnd={false} className="outlet" title="Drag to connect">
        <ArrowDown size={14} strokeWidth={2.5} />
      </Handle>
    )
  );
}

function Problems({ problems }: { problems: string[] }) {
  return (
    <div className="problems" title={problems.join('\n')}>
      <span>{problems[0]}</span>
      {problems.length > 1 && <b>and {problems.length - 1} more</b>}
    </div>
  );
}

/** A colour from a flow file. Other text could be any CSS. */
const colourOf = (style?: Record<string, string>) => style?.['background-color']?.match(/^#[0-9a-f]{3,8}$/i)?.[0];

/** From afar, a box has only its name and the colour of its state. A group has the states that matter in it, the worst first. */
function Far({ component }: { component: FlowComponent }) {
  const held = (['invalid', 'running'] as const).filter(
    (state) => component.kind === 'group' && component.entity[`${state}Count`],
  );
  return (
    <div className="box far" data-kind={component.kind} data-state={stateOf(component) ?? held[0]}>
      <span>{component.name}</span>
      {held.length > 0 && (
        <span className="held">
          {held.map((state) => (
            <StateMark key={state} state={state} size={48} />
          ))}
        </span>
      )}
      <BulletinMark id={component.id} />
    </div>
  );
}

export function ProcessorBox({ component }: Props<'processor'>) {
  if (use(IsFar)) return <Far component={component} />;
  const { type, style, extensionMissing } = component.entity.component ?? {};
  const state = stateOf(component) ?? 'stopped';
  const colour = colourOf(style);
  return (
    <div className="box" data-kind="processor" data-state={state} data-missing={extensionMissing || undefined}>
      <header style={colour ? { background: `color-mix(in srgb, ${colour} 22%, transparent)` } : undefined}>
        <span className="badge" data-state={state} title={state}>
          <StateMark state={state} />
        </span>
        <div className="titles">
          <b title={component.name}>{component.name}</b>
          <span>
            {shortType(type) === component.name ? 'Processor' : shortType(type)}
            {state === 'disabled' && ' · disabled'}
          </span>
        </div>
      </header>
      {state === 'invalid' ? <Problems problems={problemsOf(component)} /> : <Figures id={component.id} />}
      <BulletinMark id={component.id} />
      <Outlet component={component} />
    </div>
  );
}

export function GroupBox({ component }: Props<'group'>) {
  if (use(IsFar)) return <Far component={component} />;
  const { entity } = component;
  const note = entity.component?.comments || entity.parameterContext?.component?.name || 'Group';
  return (
    <div className="box" data-kind="group">
      <header>
        <span className="badge">
          <Folder size={16} />
        </span>
        <div className="titles">
          <b title={component.name}>{component.name}</b>
          <span title={note}>{note}</span>
        </div>
        <VersionMark state={entity.versionedFlowState} />
      </header>
      <div className="counts">
        <StateCounts counts={entity} />
        <span className="ports">
          {entity.inputPortCount} in · {entity.outputPortCount} out
        </span>
      </div>
      <Figures id={component.id} isGroup />
      <BulletinMark id={component.id} />
      <Outlet component={component} />
    </div>
  );
}

export function RemoteBox({ component }: Props<'remote'>) {
  if (use(IsFar)) return <Far component={component} />;
  return (
    <div className="box" data-kind="remote" data-missing>
      <header>
        <span className="badge" data-state="invalid">
          <Globe size={16} />
        </span>
        <div className="titles">
          <b>{component.name}</b>
          <span>{component.entity.component?.targetUris}</span>
        </div>
      </header>
      <Problems problems={problemsOf(component)} />
    </div>
  );
}

export function PortBox({ component }: Props<'input' | 'output'>) {
  if (use(IsFar)) return <Far component={component} />;
  const Icon = component.kind === 'input' ? LogIn : LogOut;
  const state = stateOf(component) ?? 'stopped';
  return (
    <div className="box" data-kind={component.kind} data-state={state} title={problemsOf(component).join('\n')}>
      <span className="badge" data-state={state}>
        <StateMark state={state} size={12} />
      </span>
      <b>{component.name}</b>
      <Icon size={16} className="side" />
      <BulletinMark id={component.id} />
      <Outlet component={component} />
    </div>
  );
}

export function FunnelBox({ component }: Props<'funnel'>) {
  return (
    <div className="box" data-kind="funnel">
      <Funnel size={20} />
      <Outlet component={component} />
    </div>
  );
}

export function LabelBox({ component: { id, entity }, selected }: Props<'label'>) {
  const editor = useEditor();
  const { label, style } = entity.component ?? {};
  const placeOf = ({ x, y, width, height }: Rect) => ({ [id]: { position: { x, y }, width, height } });
  const look = { '--label': colourOf(style), fontSize: parseFloat(style?.['font-size'] ?? '') || undefined };
  return (
    <>
      <div className="label" style={look} data-none={!label || undefined}>
        {label || (editor.me.can('editor') && selected && 'Double-click to write')}
      </div>
      {selected && editor.me.can('editor') && (
        <NodeResizer
          minWidth={48}
          minHeight={24}
          onResize={(_, rect) => editor.preview(placeOf(rect))}
          onResizeEnd={(_, rect) => void editor.place(placeOf(rect))}
        />
      )}
    </>
  );
}
