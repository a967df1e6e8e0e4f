export const provenanceRoute = (componentId: string) => `/provenance/${encodeURIComponent(componentId)}`;

/** A FlowFile's lineage, with one of its events open. */
export const lineageRoute = (uuid: string, eventId = '') =>
  `/provenance/lineage/${encodeURIComponent(uuid)}${eventId && `/${eventId}`}`;
