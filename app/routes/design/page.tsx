import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Designer' };

export { DesignerPage as default } from '@/components/designer/designer-page';
