import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Pod DNS' };

export { PodDnsPage as default } from '@/components/dns/pod-dns-page';
