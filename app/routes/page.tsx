import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Routes' };

export { RoutesPage as default } from '@/components/routes/routes-page';
