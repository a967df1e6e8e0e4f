const isApple = /Mac|iP/.test(navigator.platform);
const names: Record<string, string> = {
  mod: isApple ? '⌘' : 'Ctrl',
  shift: 'Shift',
  '[plus]': '+',
  Escape: 'Esc',
  Delete: 'Del',
};

/** Gives "mod+Z" as people know it. */
export const keyName = (keys: string) =>
  keys
    .split('+')
    .map((key) => names[key] ?? key)
    .join('+');
