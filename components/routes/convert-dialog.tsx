import { ArrowRightLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { GatewayConversionQuery } from '@/client/generated/graphql';
import { plainRef, type Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { CodeEditor } from '@/components/editor/code-editor';
import { Section } from '@/components/migrate/notes';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Input, Labelled } from '@/components/ui/fields';
import { Answer, Empty } from '@/components/ui/states';
import { CopyButton, DownloadButton } from '@/components/ui/take-away';
import { Code, Sentence } from '@/components/ui/text';

const GatewaysQuery = graphql(`
  query ConversionGateways($view: ViewInput!) {
    state(view: $view) { gateways { name target } }
  }
`);

const ConversionQuery = graphql(`
  query GatewayConversion($view: ViewInput!, $object: ObjectRefInput!, $gateway: String!) {
    state(view: $view) {
      convert(object: $object, target: "gateway-api", gateways: [$gateway]) {
        objects { ref { ...RefFields } manifest }
        notCarriedOver { path reason }
      }
    }
  }
`);

type Conversion = GatewayConversionQuery['state']['convert'];

interface Props {
  readonly object: Ref;
  /** `IngressRoute shop/web`. */
  readonly name: string;
  readonly onClose: () => void;
}

/** Converts a route of a kind that the designer cannot open. */
export function ConvertDialog({ object, name, onClose }: Props): ReactNode {
  const known = useViewQuery(GatewaysQuery, {}, { draft: 'always' }).data?.state.gateways ?? [];
  const gateways = known.filter(({ target }) => target === 'gateway-api').map((it) => it.name);
  const [typed, setTyped] = useState<string>();
  const gateway = (typed ?? (gateways.length === 1 ? gateways[0] : undefined) ?? '').trim();
  const isNamed = /^[^/\s]+\/[^/\s]+$/.test(gateway);
  const answer = useViewQuery(
    ConversionQuery,
    { object: plainRef(object), gateway },
    { draft: 'always', pause: !isNamed },
  );
  const objects = (isNamed && answer.isCurrent && answer.data?.state.convert.objects) || [];

  function add(): void {
    draft.add({ objects });
    onClose();
  }

  const actions = (
    <>
      <p className="mr-auto text-muted">The original stays until you delete it. Review lists the requests that move.</p>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={objects.length === 0} onClick={add}>
        Add to the draft
      </Button>
    </>
  );
  return (
    <Dialog wide title={`Convert ${name} to the Gateway API`} actions={actions} onClose={onClose}>
      <Labelled label="On the Gateway" className="w-80">
        <Input value={gateway} onChange={setTyped} placeholder="namespace/name" suggestions={gateways} />
      </Labelled>
      {isNamed ? (
        <Answer of={answer}>
          {({ state }) => <Result conversion={state.convert} fileName={`${object.name}.yaml`} />}
        </Answer>
      ) : (
        <Empty icon={ArrowRightLeft} title="Name the Gateway that is to serve it">
          Write it as namespace/name. It need not exist yet.
        </Empty>
      )}
    </Dialog>
  );
}

function Result({
  conversion: { objects, notCarriedOver },
  fileName,
}: {
  conversion: Conversion;
  fileName: string;
}): ReactNode {
  const manifests = objects.map(({ manifest }) => manifest).join('---\n');
  return (
    <>
      {notCarriedOver.length > 0 && (
        <Section title={objects.length > 0 ? 'Not carried over' : 'Why it cannot be converted'}>
          <ul className="wrap-anywhere flex flex-col gap-1">
            {notCarriedOver.map(({ path, reason }) => (
              <li key={`${path} ${reason}`}>
                <Code>{path}</Code> <Sentence>{reason}</Sentence>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {objects.length > 0 && (
        <Section
          title="Objects to add"
          actions={
            <>
              <CopyButton text={manifests} label="Copy the objects" />
              <DownloadButton text={manifests} fileName={fileName} />
            </>
          }
        >
          <div className="h-72 overflow-hidden rounded-lg border">
            <CodeEditor label="Objects to add" value={manifests} />
          </div>
        </Section>
      )}
    </>
  );
}
