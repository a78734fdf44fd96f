import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Object' };

export { ObjectPage as default } from '@/components/object/object-page';
