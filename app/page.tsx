import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Overview · Signalbox' };

export { OverviewPage as default } from '@/components/overview/overview-page';
