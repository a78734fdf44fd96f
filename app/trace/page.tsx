import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Trace' };

export { TracePage as default } from '@/components/trace/trace-page';
