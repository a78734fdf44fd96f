import type { ReactNode } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import { plainRef } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { Code, Sentence } from '@/components/ui/text';
import type { Design } from './design';
import type { StoredDesign } from './stored-notices';

const ConversionQuery = graphql(`
  query Conversion($view: ViewInput!, $object: ObjectRefInput!, $target: String!, $gateways: [String!], $ingressClass: String) {
    state(view: $view) {
      convert(object: $object, target: $target, gateways: $gateways, ingressClass: $ingressClass) {
        designs { ref { ...RefFields } manifest }
        notCarriedOver { path reason }
      }
    }
  }
`);

/** Shown while a stored route has another target: what the new object would lack. */
export function ConversionNotice({
  stored: { object, source },
  spec,
}: {
  stored: StoredDesign;
  spec: Design['spec'];
}): ReactNode {
  const { target = '', gateways, ingressClass } = spec;
  const { data, error } = useViewQuery(
    ConversionQuery,
    { object: plainRef(object), target, gateways, ingressClass },
    { draft: 'never' },
  );
  if (!data) return error && <Notice tone="error">{error.message}</Notice>;
  const { designs, notCarriedOver } = data.state.convert;
  const translate = (
    <Button
      small
      title="Starts again from the stored route, with its paths written so that they mean the same on the new target"
      onClick={() => draft.add({ objects: designs })}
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
