// Runs inside new network and mount namespaces, with `argv[2]` mounted over /etc/resolv.conf. For each case on stdin it
// has glibc look a name up against a DNS server of its own, and prints the names that were asked.
import { execFile } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';

const HEADER_LENGTH = 12;
const TYPE_A = 1;
const NO_SUCH_NAME = 0x8183;

let asked = [];
const server = createSocket('udp4', (query, client) => {
  const labels = [];
  let offset = HEADER_LENGTH;
  for (; query[offset] > 0; offset += query[offset] + 1) {
    labels.push(query.toString('latin1', offset + 1, offset + 1 + query[offset]));
  }
  if (query.readUInt16BE(offset + 1) === TYPE_A) asked.push(labels.join('.'));
  query.writeUInt16BE(NO_SUCH_NAME, 2);
  server.send(query, client.port, client.address);
});
await once(server.bind(53, '127.0.0.1'), 'listening');

const results = [];
for (const { resolvConf, name } of await json(process.stdin)) {
  asked = [];
  writeFileSync(process.argv[2], resolvConf);
  await new Promise((resolve) => execFile('getent', ['--service=dns', 'hosts', name], resolve));
  results.push(asked);
}
server.close();
process.stdout.write(JSON.stringify(results));
