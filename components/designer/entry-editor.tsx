import type { ReactNode } from 'react';
import { Checkbox, Input, Labelled, Select } from '@/components/ui/fields';
import { useNamespaces } from '@/components/ui/namespace-select';
import { type Editing, useChoices } from './choices';
import { type Design, splitList, unlessEmpty } from './design';

type Spec = Design['spec'];

/** Keeps these above the rules in the YAML, whenever they are added. */
const FIELD_ORDER: Spec = {
  target: undefined,
  hosts: undefined,
  gateways: undefined,
  ingressClass: undefined,
  visibility: undefined,
  tls: undefined,
};

/** What the route is called, what it compiles to, and where requests enter. */
export function EntryEditor({ value: design, onChange, isStored }: Editing<Design> & { isStored: boolean }): ReactNode {
  const { targets, gateways, supports } = useChoices();
  const namespaces = useNamespaces();
  const { metadata, spec } = design;
  const changeSpec = (changes: Spec): void => onChange({ ...design, spec: { ...FIELD_ORDER, ...spec, ...changes } });
  const changeTls = (changes: Spec['tls']): void => changeSpec({ tls: unlessEmpty({ ...spec.tls, ...changes }) });
  const chosenGateways = spec.gateways ?? [];
  const toggleGateway = (gateway: string, isChosen: boolean): void =>
    changeSpec({
      gateways: unlessEmpty(
        isChosen ? [...chosenGateways, gateway] : chosenGateways.filter((each) => each !== gateway),
      ),
    });
  const offeredGateways = [...new Set([...gateways, ...chosenGateways])];

  return (
    <div className="flex flex-col gap-3 border-b p-3">
      <div className="grid grid-cols-[minmax(0,3fr)_minmax(0,3fr)_minmax(0,5fr)] gap-2">
        <Labelled label="Name">
          <Input
            disabled={isStored}
            value={metadata.name ?? ''}
            onChange={(name) => onChange({ ...design, metadata: { ...metadata, name } })}
          />
        </Labelled>
        <Labelled label="Namespace">
          <Input
            disabled={isStored}
            suggestions={namespaces}
            value={metadata.namespace ?? ''}
            onChange={(namespace) => onChange({ ...design, metadata: { ...metadata, namespace } })}
          />
        </Labelled>
        <Labelled label="Target">
          <Select
            value={spec.target ?? ''}
            choices={targets.map(({ name, label }) => ({ value: name, label }))}
            onChange={(target) => changeSpec({ target })}
          />
        </Labelled>
      </div>
      <Labelled label="Hosts">
        <Input
          mono
          placeholder="One or more host names, separated by commas"
          value={(spec.hosts ?? []).join(', ')}
          onChange={(hosts) => changeSpec({ hosts: splitList(hosts) })}
        />
      </Labelled>
      {supports('gateways') && (
        <fieldset className="flex max-h-24 flex-wrap gap-x-4 gap-y-1 overflow-y-auto">
          <legend className="mb-1 font-medium text-muted text-xs">Gateways</legend>
          {offeredGateways.map((gateway) => (
            <Checkbox
              key={gateway}
              checked={chosenGateways.includes(gateway)}
              onChange={(isChosen) => toggleGateway(gateway, isChosen)}
            >
              {gateway}
            </Checkbox>
          ))}
          {offeredGateways.length === 0 && (
            <span className="text-muted">None was found. Name one under spec.gateways in the YAML.</span>
          )}
        </fieldset>
      )}
      {(supports('ingressClass') || spec.ingressClass || spec.tls || spec.visibility) && (
        <details open={Boolean(spec.tls ?? spec.visibility) || undefined}>
          <summary className="w-fit text-muted text-xs">TLS, class and visibility</summary>
          <div className="mt-2 grid grid-cols-2 items-center gap-2">
            <Labelled label="TLS Secret">
              <Input
                mono
                placeholder="no TLS"
                value={spec.tls?.secretName ?? ''}
                onChange={(secretName) => changeTls({ secretName: secretName || undefined })}
              />
            </Labelled>
            <Labelled label="Ingress class">
              <Input
                mono
                placeholder="the cluster's default"
                value={spec.ingressClass ?? ''}
                onChange={(name) => changeSpec({ ingressClass: name || undefined })}
              />
            </Labelled>
            {(supports('tls.redirect') || spec.tls?.redirect) && (
              <Checkbox
                checked={spec.tls?.redirect ?? false}
                onChange={(redirect) => changeTls({ redirect: redirect || undefined })}
              >
                Redirect HTTP to HTTPS
              </Checkbox>
            )}
            {(supports('visibility') || spec.visibility) && (
              <Checkbox
                checked={spec.visibility === 'cluster-local'}
                onChange={(isLocal) => changeSpec({ visibility: isLocal ? 'cluster-local' : undefined })}
              >
                Only inside the cluster
              </Checkbox>
            )}
          </div>
        </details>
      )}
    </div>
  );
}
