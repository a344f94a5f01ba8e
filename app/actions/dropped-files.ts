import { IdealscopeError } from '../../src/model/errors.ts';
import { oneLine } from '../../src/model/text.ts';
import type { Reader } from '../state/reader-connection.ts';

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const listing = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => listing.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

/** A folder's dumps and Java files. Whatever else is in it is passed over. */
async function filesIn(reader: Reader, folder: FileSystemDirectoryEntry): Promise<File[]> {
  const files: File[] = [];
  for (const entry of (await entriesOf(folder)).filter(({ isFile }) => isFile) as FileSystemFileEntry[]) {
    const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
    if (file.name.endsWith('.java') || (await reader.kindOf(file.name, file))) files.push(file);
  }
  if (files.length === 0) throw new IdealscopeError(`The folder ${oneLine(folder.name)} has no graph dump in it.`);
  return files;
}

/** Call during the drop event, after which the browser withholds the items. */
export async function droppedFiles(reader: Reader, { items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(reader, entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}
