import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Knative' };

export { KnativePage as default } from '@/components/knative/knative-page';
