import type { ReactNode } from 'react';
import { draft } from '@/client/draft';
import { useViewBeneath } from '@/client/draft-designs';
import { graphql } from '@/client/generated';
import { plainRef, type Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { Code, Sentence } from '@/components/ui/text';
import { type Design, readDesign } from './design';
import type { StoredDesign } from './stored-notices';

const ConversionQuery = graphql(`
  query Conversion($view: ViewInput!, $object: ObjectRefInput!, $target: String!, $gateways: [String!], $ingressClass: String, $spec: JSON) {
    state(view: $view) {
      convert(object: $object, target: $target, gateways: $gateways, ingressClass: $ingressClass, editedSpec: $spec) {
        designs { ref { ...RefFields } manifest }
        notCarriedOver { path reason }
      }
    }
  }
`);

interface Props {
  readonly stored: StoredDesign;
  readonly design: Design;
  readonly designRef: Ref;
  readonly onChange: (design: Design) => void;
}

/** Shown while a stored route has another target: what the draft's design lacks of it, or does differently. */
export function ConversionNotice({ stored: { object, source }, design, designRef, onChange }: Props): ReactNode {
  const { spec } = design;
  const { target = '', gateways, ingressClass } = spec;
  const { data, error, isCurrent } = useViewQuery(
    ConversionQuery,
    { object: plainRef(object), target, gateways, ingressClass, spec },
    useViewBeneath(object),
  );
  if (!data) return error && <Notice tone="error">{error.message}</Notice>;
  const { designs, notCarriedOver } = data.state.convert;

  function takeOver(): void {
    const [own, ...further] = designs;
    const translated = readDesign(own?.manifest ?? '');
    if (!translated) return;
    onChange({ ...design, metadata: { ...translated.metadata, ...design.metadata }, spec: translated.spec });
    draft.add({ objects: further }, { partOf: designRef });
  }

  const translate = (
    <Button
      small
      title="Rewrites the stored route's paths so that they mean the same on the new target. Your edits stay."
      disabled={!isCurrent}
      onClick={takeOver}
    >
      Translate the rules
    </Button>
  );
  return (
    <Notice
      tone={notCarriedOver.length > 0 ? 'warning' : 'neutral'}
      title={`${source === 'HAND_WRITTEN' ? `The ${object.kindLabel} stays until you delete it` : 'This replaces the stored route'}. Review lists the requests that would move.`}
      action={translate}
    >
      <ul aria-label="Not carried over" className="max-h-24 overflow-y-auto">
        {notCarriedOver.map(({ path, reason }) => (
          <li key={`${path} ${reason}`}>
            Not carried over: <Code>{path}</Code> <Sentence>{reason}</Sentence>
          </li>
        ))}
      </ul>
    </Notice>
  );
}
