import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Reach' };

export { ReachPage as default } from '@/components/reach/reach-page';
