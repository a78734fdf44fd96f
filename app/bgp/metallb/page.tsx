import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'MetalLB' };

export { MetalLbPage as default } from '@/components/metallb/metallb-page';
