import { createContext, use } from 'react';

/** Each role includes those before it. */
export const roles = ['viewer', 'operator', 'editor', 'admin'] as const;
export type Role = (typeof roles)[number];

export interface Me {
  name: string;
  role: Role;
  /** The tenant that requests go to, and the user's own. */
  tenant: string;
  homeTenant: string;
  oidc: boolean;
  /** Is an admin of the main tenant. */
  managesServer: boolean;
  can(role: Role): boolean;
}

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error('Nobody is logged in.');
  return me;
}
