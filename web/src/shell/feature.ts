import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { FlowComponent, PositionDTO, Role } from '../api';

interface Labelled {
  label: string;
  icon: LucideIcon;
  /** The least role that is offered it. */
  role: Role;
}

export interface PageEntry extends Labelled {
  /** A pattern of wouter's. One with a required parameter is left out of the navigation. */
  route: string;
  /** Only for an admin of the main tenant. */
  managesServer?: boolean;
  /** Listed in the user's menu, and not in the navigation. */
  personal?: boolean;
  Page: ComponentType;
}

/** Where on the canvas something happens. */
export interface PlaceProps {
  group: FlowComponent<'group'>;
  /** The top left corner for whatever is added. */
  position: PositionDTO;
  onClose: () => void;
}

/** The selection and the group are as they were when the dialog opened, so their revisions reveal another's change. */
export interface ActionProps extends PlaceProps {
  /** Empty when the action is for the group itself. */
  selection: FlowComponent[];
}

export type Action = Labelled & {
  applies(selection: FlowComponent[], group: FlowComponent<'group'>): boolean;
  /** A double click or Enter runs the first default that applies. On a group, they enter it. */
  isDefault?: boolean;
} & ({ Dialog: ComponentType<ActionProps> } | { run(target: Omit<ActionProps, 'onClose'>): unknown });

/** Something to drag from the palette, or click there. */
export interface PaletteItem extends Labelled {
  Dialog: ComponentType<PlaceProps>;
}

/** Takes a file that is dropped on the canvas. */
export interface FileHandler {
  role: Role;
  accepts(fileName: string): boolean;
  Dialog: ComponentType<PlaceProps & { file: File }>;
}

/** What a folder's index.ts adds to the app. */
export interface Feature {
  pages: PageEntry[];
  actions: Action[];
  palette: PaletteItem[];
  fileHandlers: FileHandler[];
}
