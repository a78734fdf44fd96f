import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Events' };

export { EventsPage as default } from '@/components/events/events-page';
