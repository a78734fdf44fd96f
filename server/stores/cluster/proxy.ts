// Go's rules, which kubectl follows. The libraries for these variables know no CIDR in NO_PROXY, and clusters rely on it.
import ipaddr from 'ipaddr.js';

/** The proxy that the environment names for a URL. Loopback never has one. */
export function proxyFromEnvironment(url: URL, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const variable = (name: string): string => env[name] || env[name.toLowerCase()] || '';
  const isSecure = url.protocol === 'https:';
  const proxy = variable(isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const [host, port] = [bareHost(url.hostname), url.port || (isSecure ? '443' : '80')];
  const isLoopback = host === 'localhost' || addressIn(host)?.range() === 'loopback';
  const exemptions = variable('NO_PROXY').toLowerCase().split(',');
  if (!proxy || isLoopback || exemptions.some((entry) => exempts(entry.trim(), host, port))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** Without the brackets of an IPv6 address. */
export function bareHost(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1');
}

function exempts(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const address = addressIn(host);
  if (ipaddr.isValidCIDR(entry)) {
    const network = ipaddr.parseCIDR(entry);
    return address?.kind() === network[0].kind() && address.match(network);
  }
  const [, name = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (!name || onlyPort !== port) return false;
  if (address) return address.toString() === addressIn(bareHost(name))?.toString();
  const domain = name.replace(/^\*\./, '.');
  return domain.startsWith('.') ? host.endsWith(domain) : `.${host}`.endsWith(`.${domain}`);
}

function addressIn(text: string): ipaddr.IPv4 | ipaddr.IPv6 | undefined {
  return ipaddr.isValid(text) ? ipaddr.process(text) : undefined;
}
