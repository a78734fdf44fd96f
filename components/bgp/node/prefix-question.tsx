import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpAnswer, BgpNodeFieldsFragment, BgpVerdictFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { Badge } from '@/components/ui/badge';
import { Input, Labelled, Select } from '@/components/ui/fields';
import { Facts } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { Origins, peerName } from '../parts';

graphql(`
  fragment BgpVerdictFields on BgpVerdict { answer explanation origins { ...OriginFields } }
`);

const ExplainQuery = graphql(`
  query BgpExplain($view: ViewInput!, $node: String!, $peer: String!, $vrf: String, $prefix: String!) {
    state(view: $view) {
      bgp {
        node(name: $node) {
          explain(peer: $peer, vrf: $vrf, prefix: $prefix) {
            prefix communities localPref nextHop
            advertised { ...BgpVerdictFields }
            accepted { ...BgpVerdictFields }
          }
        }
      }
    }
  }
`);

export const ANSWERS: Readonly<Record<BgpAnswer, { word: string; tone: Tone }>> = {
  YES: { word: 'Yes', tone: 'ok' },
  NO: { word: 'No', tone: 'error' },
  UNKNOWN: { word: 'Unknown', tone: 'warning' },
};

export function PrefixQuestion({ node, peers }: { node: string; peers: BgpNodeFieldsFragment['peers'] }): ReactNode {
  const [chosen, setChosen] = useUrlState('peer');
  const [prefix, setPrefix] = useUrlState('prefix');
  const { peer, vrf, advertised } = peers.find((one) => peerName(one) === chosen) ??
    peers[0] ?? { peer: '', vrf: '', advertised: [] };
  const { data, error } = useViewQuery(ExplainQuery, { node, peer, vrf, prefix }, { pause: !prefix.trim() });
  const answer = data?.state.bgp.node.explain;
  return (
    <section aria-label="Ask about a prefix" className="flex flex-col gap-3 p-4">
      <h2 className="font-semibold">Is a prefix advertised or accepted, and why?</h2>
      <div className="flex flex-wrap gap-3">
        <Labelled label="Peer" className="w-64">
          <Select value={peerName({ peer, vrf })} onChange={setChosen} choices={peers.map(peerName)} />
        </Labelled>
        <Labelled label="Prefix" className="w-64">
          <Input
            mono
            placeholder="192.0.2.0/24"
            value={prefix}
            onChange={setPrefix}
            suggestions={advertised.slice(0, 50)}
            aria-invalid={Boolean(error)}
          />
        </Labelled>
      </div>
      {error && <p className="text-muted">{error.message}</p>}
      {answer && (
        <div aria-live="polite" className="grid grid-cols-2 gap-3">
          <Verdict title={`Advertised to ${peer}`} verdict={answer.advertised}>
            <Facts
              facts={[
                ['Communities', answer.communities.join(', ') || undefined],
                [
                  'Local preference',
                  typeof answer.localPref === 'number' && `${answer.localPref} (sent to iBGP peers only)`,
                ],
                ['Next hop', answer.nextHop],
              ]}
            />
          </Verdict>
          <Verdict title={`Accepted from ${peer}`} verdict={answer.accepted} />
        </div>
      )}
    </section>
  );
}

interface VerdictProps {
  readonly title: string;
  readonly verdict: BgpVerdictFieldsFragment;
  readonly children?: ReactNode;
}

function Verdict({ title, verdict: { answer, explanation, origins }, children }: VerdictProps): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-2 rounded-md border bg-canvas p-3">
      <div className="flex items-center gap-2">
        <h3 className="font-medium">{title}</h3>
        <Badge tone={ANSWERS[answer].tone}>{ANSWERS[answer].word}</Badge>
      </div>
      <p className="wrap-anywhere">{explanation}</p>
      {children}
      <Origins origins={origins} />
    </section>
  );
}
