import { createContext, use } from 'react';
import { api, type FlowComponent, type Me, path, queryClient } from '../api';
import { canvasRoute, notifyError } from '../ui';
import { createStore } from '../ui/store';
import type { Camera } from './camera';
import { groupQuery, type LoadedGroup } from './group';
import { asOneStep } from './history';
import { grown } from './layout/geometry';
import { buildScene, type Places, type Scene, sceneBounds } from './layout/scene';

/** What the canvas of a group is to show when it opens. */
export const arrivals = new Map<string, Set<string>>();

/** One group's canvas: what is selected and where things are, and the order of the user's changes. */
export class Editor {
  readonly selected = createStore(new Set<string>());
  /** Places that are being dragged to or saved. */
  readonly unsaved = createStore<Places>({});
  /** A new component, which takes the focus once it is drawn. */
  awaitsFocus?: string;
  private queue: Promise<unknown> = Promise.resolve();
  private drawn?: { loaded: LoadedGroup; unsaved: Places; scene: Scene };

  constructor(
    /** The group's id, or "root". */
    private routeId: string,
    private lastLoaded: LoadedGroup,
    readonly me: Me,
    readonly camera: Camera,
    private navigate: (route: string) => void,
  ) {}

  get loaded() {
    return (this.lastLoaded = queryClient.getQueryData(groupQuery(this.routeId).queryKey) ?? this.lastLoaded);
  }

  get groupId() {
    return this.loaded.group.id;
  }

  get scene() {
    const [loaded, unsaved] = [this.loaded, this.unsaved.get()];
    if (this.drawn?.loaded !== loaded || this.drawn.unsaved !== unsaved)
      this.drawn = { loaded, unsaved, scene: buildScene(loaded.components, unsaved) };
    return this.drawn.scene;
  }

  get selection() {
    return this.find(this.selected.get());
  }

  find(ids: Set<string>): FlowComponent[] {
    return this.loaded.components.filter(({ id }) => ids.has(id));
  }

  select(ids: string[]) {
    this.selected.set(new Set(ids));
  }

  /** Selects components, and brings them into view clear of the toolbars. */
  show(ids: Set<string>) {
    this.select([...ids]);
    const bounds = sceneBounds(this.scene, ids);
    if (bounds.width) this.camera.reveal(grown(bounds, 64));
  }

  open(groupId: string, componentId?: string) {
    this.navigate(canvasRoute(groupId, componentId));
  }

  reload = () => queryClient.refetchQueries({ queryKey: groupQuery(this.routeId).queryKey });

  /** Runs a task after those before it, so that it sees their revisions. A failure is shown. */
  enqueue(task: () => unknown): Promise<unknown> {
    return (this.queue = this.queue.then(task).catch(notifyError));
  }

  /** Makes edits that undo as one, and loads the result. */
  async edit(task: () => unknown) {
    await asOneStep(this.groupId, task).finally(this.reload);
  }

  /** Shows places at once, without saving them. */
  preview(places: Places) {
    const unsaved = { ...this.unsaved.get() };
    for (const [id, place] of Object.entries(places)) unsaved[id] = { ...unsaved[id], ...place };
    this.unsaved.set(unsaved);
  }

  /** Shows places at once, and saves them or does what is given instead. */
  place(places: Places, save: () => unknown = () => api.put(path`/runnel-api/groups/${this.groupId}/layout`, { places })) {
    this.preview(places);
    const shown = this.unsaved.get();
    return this.enqueue(() =>
      this.edit(save).finally(() => {
        // A later move of the same component stays in view.
        const isLater = ([id, place]: [string, unknown]) => !(id in places) || place !== shown[id];
        this.unsaved.set(Object.fromEntries(Object.entries(this.unsaved.get()).filter(isLater)));
      }),
    );
  }
}

export const EditorContext = createContext<Editor | undefined>(undefined);
export const useEditor = () => use(EditorContext) as Editor;
