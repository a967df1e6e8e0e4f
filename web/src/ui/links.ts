/** The route of a group's canvas, with one of its components selected and in view. */
export const canvasRoute = (groupId = 'root', componentId?: string) =>
  `/process-groups/${encodeURIComponent(groupId)}${componentId ? `/${encodeURIComponent(componentId)}` : ''}`;
