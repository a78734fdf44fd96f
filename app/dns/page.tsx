import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'DNS' };

export { DnsPage as default } from '@/components/dns/dns-page';
