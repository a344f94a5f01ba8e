export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const raw = atob(text);
  const bytes = new Uint8Array(raw.length);
  for (let at = 0; at < raw.length; at++) bytes[at] = raw.charCodeAt(at);
  return bytes;
}

/** A file of the site. In a page on disk it is a data URL, and that page may fetch nothing. */
export async function readAsset(url: string): Promise<ArrayBuffer> {
  return url.startsWith('data:')
    ? fromBase64(url.slice(url.indexOf(',') + 1)).buffer
    : (await fetch(url)).arrayBuffer();
}
