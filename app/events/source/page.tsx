import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Event source' };

export { SourcePage as default } from '@/components/events/source-page';
