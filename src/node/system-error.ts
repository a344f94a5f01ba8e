import { IdealscopeError, messageOf } from '../model/errors.ts';

const CAUSES = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['ENOTDIR', 'a part of the path is not a folder'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EROFS', 'the file system is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk is full (the quota is used up)'],
  ['EFBIG', 'the disk is full (the file is as large as it may be)'],
  ['ELOOP', 'its links form a loop'],
  ['ENAMETOOLONG', 'its name is too long'],
  ['EIO', 'the device reports an error'],
  ['ENFILE', 'too many files are open'],
  ['EMFILE', 'too many files are open'],
]);

/** Says what failed and why, from the error's code. `action` is such as "read x.xml". */
export function systemError(action: string, error: unknown, advice?: string): IdealscopeError {
  if (error instanceof IdealscopeError) return error;
  const cause = CAUSES.get((error as NodeJS.ErrnoException).code ?? '') ?? messageOf(error);
  return new IdealscopeError(`Cannot ${action}: ${cause}.${advice ? `\n${advice}` : ''}`);
}
