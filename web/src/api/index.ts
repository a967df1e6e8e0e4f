export * from './client';
export * from './components';
export { ApiError, messageOf, StaleError } from './errors';
export * from './queries';
export { endSession, switchTenant } from './session';
export * from './snippets';
export type * from './types';
export * from './user';
