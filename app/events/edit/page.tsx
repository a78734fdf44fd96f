import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Edit' };

export { EditorPage as default } from '@/components/events/editor-page';
