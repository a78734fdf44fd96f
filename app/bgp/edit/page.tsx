import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'BGP configuration' };

export { EditPage as default } from '@/components/bgp/edit/edit-page';
