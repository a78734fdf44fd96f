import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Migrate' };

export { MigratePage as default } from '@/components/migrate/migrate-page';
