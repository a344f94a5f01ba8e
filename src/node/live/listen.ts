import { randomBytes, randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import type { AddressInfo, Server, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf } from '../../model/errors.ts';
import type { LiveProtocol } from '../../read/format.ts';
import { FORMATS } from '../../read/formats.ts';
import { bind } from '../bind.ts';
import type { Catalog } from '../server/catalog.ts';
import { receive, type LiveFormat } from './receive.ts';

export interface ListenOptions {
  readonly host: string;
  /**
   * The port of the first live format. Each other format's port is as far from its own default as this one is.
   * With 0, each gets any free port that its senders can use.
   */
  readonly port: number;
  /** Where to save what arrives; by default a new folder among the temporary files. */
  readonly folder?: string;
}

const LIVE_FORMATS = FORMATS.filter((format): format is LiveFormat => format.kind === 'graphs' && !!format.live);

/** Takes graphs from JVMs until the signal, on one port for each live format. A port that is taken gives a notice. */
export async function listenForJvms(options: ListenOptions, catalog: Catalog, signal: AbortSignal): Promise<void> {
  const folder = resolve(options.folder ?? newFolderName());
  const shift = options.port - LIVE_FORMATS[0].live.defaultPort;
  const [first, ...others] = LIVE_FORMATS;
  const address = await listenFor(first, { ...options, folder }, catalog, signal);
  const otherPorts: { senders: string; port: number }[] = [];
  for (const format of others) {
    const port = options.port === 0 ? 0 : format.live.defaultPort + shift;
    const other = await listenFor(format, { ...options, folder, port }, catalog, signal);
    if (other) otherPorts.push({ senders: format.live.senders, port: other.port });
  }
  if (address) {
    catalog.listenAt({ host: address.address, port: address.port, folder, ...(others.length > 0 && { otherPorts }) });
    return;
  }
  for (const { senders, port } of otherPorts)
    catalog.notice(`Still listening for ${senders} on port ${port}. What it sends is saved in ${folder}`);
}

async function listenFor(
  format: LiveFormat,
  { host, port, folder }: Required<ListenOptions>,
  catalog: Catalog,
  signal: AbortSignal,
): Promise<AddressInfo | undefined> {
  const { live } = format;
  const sockets = new Set<Socket>();
  // Keep-alive finds a peer that has vanished, and holds an idle debugger's connection open through firewalls.
  const server = createServer({ keepAlive: true, keepAliveInitialDelay: 60_000 }, (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    receive(socket, format, folder, catalog);
  });
  let address: AddressInfo;
  try {
    address = await (port === 0 ? bindUpTo(live.maxPort, server, host) : bind(server, host, port));
  } catch (error) {
    const advice = `Choose another port with --listen-port, and give it to the JVM as ${live.portOption}.`;
    catalog.notice(`${messageOf(error)} Not listening for ${live.senders}. ${advice}`);
    return undefined;
  }
  server.on('error', (error) => catalog.notice(`A JVM could not connect: ${error.message}.`));
  signal.addEventListener('abort', () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  for (const warning of warningsAbout(address, live)) catalog.notice(warning);
  return address;
}

/** Binds a free port at random, because the system's own choice may be higher than a sender accepts. */
async function bindUpTo(maxPort: number, server: Server, host: string, tries = 20): Promise<AddressInfo> {
  try {
    return await bind(server, host, randomInt(maxPort >> 1, maxPort));
  } catch (error) {
    if (tries === 1) throw error;
    return bindUpTo(maxPort, server, host, tries - 1);
  }
}

export function newFolderName(): string {
  const day = new Date().toISOString().slice(0, 10);
  return join(tmpdir(), `idealscope-live-${day}-${randomBytes(4).toString('hex')}`);
}

function* warningsAbout({ address, port }: AddressInfo, { maxPort, portOption }: LiveProtocol): Iterable<string> {
  if (port > maxPort) yield `A JVM cannot use port ${port}: ${portOption} is at most ${maxPort}.`;
  if (!address.startsWith('127.') && address !== '::1') {
    yield `Anyone who can reach port ${port} of this machine can send graphs, and fill its disk with them.`;
  }
}
