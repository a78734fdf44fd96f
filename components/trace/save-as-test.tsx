import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { RefFieldsFragment, TraceFieldsFragment } from '@/client/generated/graphql';
import { designerHref, plainRef, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { sameJson } from '@/common/json';
import { toYaml } from '@/common/yaml/read';
import { Button } from '@/components/ui/button';
import { TextLink } from '@/components/ui/text';
import type { RouteTest } from './route-test';

const DesignQuery = graphql(`
  query DesignForTest($view: ViewInput!, $object: ObjectRefInput!) {
    state(view: $view) { design(object: $object) { json } }
  }
`);

const ROUTE_KINDS = ['RouteDesign', 'VirtualService', 'HTTPRoute', 'Ingress'];

interface Design {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string };
  readonly spec: { readonly tests?: readonly RouteTest[] };
}

/** Adds the trace to the tests of the route that decided it, in the draft. */
export function SaveAsTest({ trace, test }: { trace: TraceFieldsFragment; test: RouteTest | undefined }): ReactNode {
  const [step] = trace.steps;
  const object = (step?.rule ?? step?.rivals[0])?.origin.object;
  return object && test && ROUTE_KINDS.includes(object.kind) ? <SaveIn object={object} test={test} /> : null;
}

function SaveIn({ object, test }: { object: RefFieldsFragment; test: RouteTest }): ReactNode {
  const { data, isCurrent } = useViewQuery(DesignQuery, { object: plainRef(object) }, { draft: 'always' });
  const design = data?.state.design?.json as Design | null | undefined;
  if (!design) return null;

  const { apiVersion, kind, metadata, spec } = design;
  const ref = { apiVersion, kind, namespace: metadata.namespace, name: metadata.name };
  const tests = spec.tests ?? [];
  const isSaved = tests.some((it) => sameJson(it.request, test.request) && sameJson(it.expect, test.expect));
  const save = (): void => {
    const others = tests.filter(({ request }) => !sameJson(request, test.request));
    const manifest = toYaml({ ...design, spec: { ...spec, tests: [...others, test] } });
    draft.add({ objects: [{ ref, manifest, from: toYaml(design) }] });
  };
  return (
    <div className="flex flex-wrap items-center gap-2 border-t pt-3 text-muted text-xs">
      {!isSaved && (
        <Button small icon={FlaskConical} className="text-ink" disabled={!isCurrent} onClick={save}>
          Save as test
        </Button>
      )}
      <p>
        {isSaved ? 'This is a test of ' : 'Plans then check it, as a test of '}
        <TextLink href={designerHref(object)}>{refName(object)}</TextLink>.
      </p>
    </div>
  );
}
