export type * from './schema';

/** A request's body: what it leaves out stays as it is. */
export type Patch<T> = T extends (infer Item)[] ? Patch<Item>[] : T extends object ? { [Key in keyof T]?: Patch<T[Key]> } : T;
