import type { Socket } from 'node:net';
import type { GraphFormat, LiveProtocol } from '../../read/format.ts';
import { HEAD_SIZE } from '../../read/source.ts';
import type { Catalog } from '../server/catalog.ts';
import { systemError } from '../system-error.ts';
import { ReceivedFile } from './received-file.ts';

/** A format that can arrive over a socket. */
export type LiveFormat = GraphFormat & { readonly live: LiveProtocol };

const SAVE_ADVICE = 'The rest of this connection is dropped. Choose another folder with --save.';

/** Saves what one connection sends. It is always read to its end, because a JVM stands still while it is not. */
export function receive(socket: Socket, format: LiveFormat, folder: string, catalog: Catalog): void {
  const peer = socket.remoteAddress ?? 'an unknown address';
  let head = Buffer.alloc(0);
  let file: ReceivedFile | undefined;
  let take: ((bytes: Buffer) => void) | null = identify;

  function identify(bytes: Buffer): void {
    head = Buffer.concat([head, bytes]);
    const verdict = judge(head.subarray(0, HEAD_SIZE), format);
    if (verdict === 'rubbish') refuse();
    if (verdict !== 'dump') return;
    file = new ReceivedFile(folder, format.live.extension);
    catalog.add(file);
    take = save;
    save(head);
  }

  function save(bytes: Buffer): void {
    catalog.changed();
    file?.append(bytes);
  }

  function refuse(): void {
    take = null;
    catalog.notice(`A connection from ${peer} sent something that is not a graph dump. It was ignored.`);
  }

  socket.on('data', (bytes) => {
    try {
      take?.(bytes);
    } catch (error) {
      take = null;
      catalog.notice(systemError(`save received graphs in ${folder}`, error, SAVE_ADVICE).message);
    }
  });
  socket.on('close', () => {
    if (take === identify && head.length > 0) refuse();
    file?.finish();
    catalog.changed();
  });
  // A JVM that dies resets its connection, and 'close' follows.
  socket.on('error', () => {});
  if (format.live.greeting) socket.write(format.live.greeting);
}

function judge(head: Buffer, format: LiveFormat): 'dump' | 'rubbish' | 'too early' {
  // This also keeps out a web page, which can send a request with a dump as its body to any port.
  if (!format.live.mayStartWith(head)) return 'rubbish';
  if (format.match(head) !== 'no') return 'dump';
  return head.length < HEAD_SIZE ? 'too early' : 'rubbish';
}
