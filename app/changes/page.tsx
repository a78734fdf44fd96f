import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Changes' };

export { ChangesPage as default } from '@/components/changes/changes-page';
