'use client';

import type { ReactNode } from 'react';
import { useUrlState } from '@/client/use-url-state';
import { ChangeDetails } from './change-details';
import { FollowUpReview } from './follow-up-review';
import { HistoryList } from './history-list';

export function ChangesPage(): ReactNode {
  const [id] = useUrlState('id');
  const [review] = useUrlState('review');
  if (!id) return <HistoryList />;
  if (review === 'undo' || review === 'finish') return <FollowUpReview key={id} id={id} purpose={review} />;
  return <ChangeDetails key={id} id={id} />;
}
