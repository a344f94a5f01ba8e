// Stands in for a debug JVM. It checks its flags as HotSpot would, and sends a real JVM's recorded bytes to their port.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { gunzipSync } from 'node:zlib';

const args = process.argv.slice(2);
const flag = (name) => args.find((word) => word.startsWith(`-XX:${name}=`))?.split('=')[1];

if (args[0] === '-version') {
  const build = process.env.STAND_IN_BUILD ?? 'fastdebug build';
  console.error(`openjdk version "25.0.2" 2026-01-20\nOpenJDK 64-Bit Server VM (${build} 25.0.2, mixed mode)`);
} else {
  const dumps = Number(flag('PrintIdealGraphLevel')) > 0 || args.some((word) => /=IGVPrintLevel,\S+,[1-6]$/.test(word));
  const port = Number(flag('PrintIdealGraphPort'));
  if (!dumps || flag('PrintIdealGraphAddress') !== '127.0.0.1' || !(port > 0 && port <= 32767)) {
    throw new Error(`Wrong flags: ${args.join(' ')}`);
  }
  const socket = connect(port, '127.0.0.1');
  if (String((await once(socket, 'data'))[0]) !== 'y') throw new Error('No greeting');
  const xml = gunzipSync(readFileSync(new URL('../../samples/jdk25/socket.xml.gz', import.meta.url)));
  await new Promise((resolve) => socket.write(xml, resolve));
  const own = args.slice(args.indexOf('Demo') + 1);
  console.log(JSON.stringify({ own, input: own[0] === 'hang' ? '' : readFileSync(0, 'utf8') }));
  if (own[0] !== 'hang') socket.end(() => process.exit(7));
}
