const pad = (value: number, width = 2) => String(value).padStart(width, '0');

/** In the browser's zone, in an order that reads the same everywhere. */
export function formatTime(millis: number, precision: 'seconds' | 'millis' = 'seconds') {
  const t = new Date(millis);
  const text = `${t.getFullYear()}-${pad(t.getMonth() + 1)}-${pad(t.getDate())} ${pad(t.getHours())}:${pad(t.getMinutes())}:${pad(t.getSeconds())}`;
  return precision === 'millis' ? `${text}.${pad(t.getMilliseconds(), 3)}` : text;
}

export function formatDuration(millis: number) {
  if (millis < 1000) return `${Math.round(millis)} ms`;
  if (millis < 60_000) return `${Math.floor(millis / 100) / 10} s`;
  const seconds = Math.floor(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours === 0) return `${minutes} min ${seconds % 60} s`;
  return hours < 24 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} d ${hours % 24} h`;
}
