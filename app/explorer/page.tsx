import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'API' };

export { ExplorerPage as default } from '@/components/explorer/explorer-page';
