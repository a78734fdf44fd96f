import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DnsEffectsFragment, DnsRestartType } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { keyOfRef } from '@/common/object';
import { DiffView } from '@/components/editor/diff-view';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/page';
import { TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { Assumptions } from './kubelet-card';
import { podDnsHref } from './links';

graphql(`
  fragment DnsEffects on Plan {
    dns { object { ...RefFields } before after restart { type explanation } kubelet { ...DnsKubeletFields } }
  }
`);

const RESTARTS: Readonly<Record<DnsRestartType, readonly [string, Tone]>> = {
  ROLLOUT: ['Pods restart', 'warning'],
  NEW_PODS_ONLY: ['New pods only', 'neutral'],
  MUST_RECREATE: ['Must be created again', 'error'],
  UNKNOWN: ['Needs a restart', 'warning'],
};

export function DnsEffects({ plan }: { plan: DnsEffectsFragment }): ReactNode {
  if (plan.dns.length === 0) return null;
  return (
    <Card flush title="Pod DNS">
      <ul className="divide-y">
        {plan.dns.map(({ object, before, after, restart, kubelet }) => (
          <li key={keyOfRef(object)}>
            <div className="flex flex-col gap-1 border-b px-4 py-3">
              <p className="flex flex-wrap items-center gap-2">
                <span className="text-muted">{object.kindLabel}</span>
                <TextLink href={podDnsHref(object)}>{refName(object)}</TextLink>
                <Badge tone={RESTARTS[restart.type][1]}>{RESTARTS[restart.type][0]}</Badge>
                {restart.explanation}
              </p>
              <Assumptions kubelet={kubelet} />
            </div>
            {before === after ? (
              <p className="px-4 py-3 text-muted">The settings change, but the resolv.conf that results is the same.</p>
            ) : (
              <DiffView
                label={`resolv.conf of ${refName(object)}`}
                before={unfolded(before)}
                after={unfolded(after)}
                context={3}
              />
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** A search domain to a line, so that the diff shows which of them differ. */
function unfolded(file: string): string {
  return file.replace(/^search .*/m, (line) => line.replaceAll(' ', '\n  '));
}
