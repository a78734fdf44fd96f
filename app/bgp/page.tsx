import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'BGP' };

export { BgpPage as default } from '@/components/bgp/bgp-page';
