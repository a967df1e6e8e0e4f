export { closeDialogs, confirm, showDialog } from './dialogs';
export * from './EmptyState';
export * from './format';
export * from './links';
export * from './nonce';
export * from './notify';
export * from './Page';
