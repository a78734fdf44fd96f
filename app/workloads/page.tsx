import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Workloads' };

export { WorkloadsPage as default } from '@/components/workloads/workloads-page';
