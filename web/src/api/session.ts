import { createStore } from '../ui/store';

export interface Session {
  token?: string;
  /** The tenant in which an admin of the main one is working. */
  tenant?: string;
  /** The server stopped taking the token. */
  expired?: boolean;
}

const tokenKey = 'runnel-token';
const tenantKey = 'runnel-tenant';

export const session = createStore<Session>({});

/** Takes the token that the identity provider's login left in the address, or else the stored one. */
export function restoreSession() {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given) {
    history.replaceState(null, '', '#/');
    startSession(given);
  } else {
    session.set({ token: localStorage.getItem(tokenKey) ?? undefined, tenant: sessionStorage.getItem(tenantKey) ?? undefined });
  }
}

export function startSession(token: string) {
  localStorage.setItem(tokenKey, token);
  sessionStorage.removeItem(tenantKey);
  session.set({ token });
}

export function endSession(expired = false) {
  // Another tab may have logged in since.
  if (localStorage.getItem(tokenKey) === session.get().token) localStorage.removeItem(tokenKey);
  sessionStorage.removeItem(tenantKey);
  session.set({ expired });
}

/** Makes this tab work within another tenant or, given none, the user's own. It stays at its address. */
export function setTenant(tenant?: string) {
  if (tenant) sessionStorage.setItem(tenantKey, tenant);
  else sessionStorage.removeItem(tenantKey);
  session.set({ token: session.get().token, tenant });
}

/** Goes to a tenant's canvas. */
export function switchTenant(tenant?: string) {
  location.hash = '#/';
  setTenant(tenant);
}
