import { expect, it } from 'vitest';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { configMap, domainMapping, knativeService } from '../testing.ts';
import { domainClaim } from './domain-mapping.ts';
import { domainBinding, trafficChange, urlsOf } from './services.ts';

const web = knativeService('web', [
  { percent: 100, latestRevision: true },
  { tag: 'old', revisionName: 'web-1' },
]);
const kindsBound = (...stored: Parameters<typeof Snapshot.of>[0]) =>
  domainBinding(Snapshot.of(stored), web, ' WWW.example.com ').objects.map(
    ({ kind, metadata }) => `${kind} ${metadata.name}`,
  );

it('changes only the percents of targets that stay', () => {
  const targets = [
    { percent: 80 },
    { revisionName: 'web-1', tag: 'old', percent: 0 },
    { revisionName: 'web-2', percent: 20 },
  ];
  expect(trafficChange(web, targets).objects[0]?.spec).toHaveProperty('traffic', [
    { percent: 80, latestRevision: true },
    { tag: 'old', revisionName: 'web-1' },
    { revisionName: 'web-2', percent: 20 },
  ]);
  expect(() => trafficChange(web, [{ percent: 80 }])).toThrow('add up to 80');
});

it('claims a domain only where nothing else will', () => {
  const mapping = 'DomainMapping www.example.com';
  expect(kindsBound()).toEqual(['ClusterDomainClaim www.example.com', mapping]);
  expect(kindsBound(domainClaim('www.example.com', 'shop'))).toEqual([mapping]);
  expect(kindsBound(configMap('config-network', { 'autocreate-cluster-domain-claims': 'true' }))).toEqual([mapping]);
});

it('takes no domain from another namespace or Service', () => {
  expect(() => kindsBound(domainClaim('www.example.com', 'blog'))).toThrow('claimed by the namespace blog');
  expect(() => kindsBound(domainMapping('www.example.com', 'api'))).toThrow('already bound to api');
  expect(() => domainBinding(Snapshot.empty, web, 'http://a.org')).toThrow('not a public domain name');
});

it("takes URLs from the status where Knative's configuration cannot be read", () => {
  const service = { ...web, status: { url: 'https://web.example.org' } };
  expect(urlsOf(Snapshot.empty, service).map(({ url }) => url)).toEqual([
    'http://web.shop.svc.cluster.local',
    'http://old-web.shop.svc.cluster.local',
  ]);
  expect(
    urlsOf(
      Snapshot.empty.withCoverage(() => 'FORBIDDEN'),
      service,
    ),
  ).toEqual([{ url: 'https://web.example.org', isPublic: true }]);
});
