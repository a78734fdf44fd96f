import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Compare' };

export { ComparePage as default } from '@/components/compare/compare-page';
