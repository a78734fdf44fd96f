import { createContext, use } from 'react';
import { graphql } from '@/client/generated';
import type { DesignChoicesQuery } from '@/client/generated/graphql';
import type { Available } from './destinations';

export const DesignChoices = graphql(`
  query DesignChoices($view: ViewInput!, $namespace: String!) {
    designTargets { name label prefixMeaning entryField features }
    state(view: $view) {
      gateways { name target }
      netIstio { discoveredVersion version }
      destinations(namespace: $namespace) {
        services { name ready subsets ports { number name } }
        knativeServices { name ready tags }
        revisions { name ready }
      }
    }
  }
`);

/** What the form may offer: what exists, and what the design's target can express. */
export interface Choices {
  readonly targets: DesignChoicesQuery['designTargets'];
  readonly target: DesignChoicesQuery['designTargets'][number] | undefined;
  readonly gateways: readonly string[];
  readonly destinations: Available;
  readonly supports: (feature: string) => boolean;
}

export function choicesFor({ designTargets, state }: DesignChoicesQuery, targetName: string | undefined): Choices {
  const target = designTargets.find(({ name }) => name === targetName);
  const gateways = state.gateways.filter((gateway) => gateway.target === targetName).map(({ name }) => name);
  return {
    targets: designTargets,
    target,
    gateways: targetName === 'istio' ? [...gateways, 'mesh'] : gateways,
    destinations: state.destinations,
    supports: (feature) => !target || target.entryField === feature || target.features.includes(feature),
  };
}

export const ChoicesContext = createContext<Choices | undefined>(undefined);

export function useChoices(): Choices {
  const choices = use(ChoicesContext);
  if (!choices) throw new Error('useChoices was called outside the design form.');
  return choices;
}

/** Every part of the form shows a value, and hands back a new one. */
export interface Editing<Value, Result = Value> {
  readonly value: Value;
  readonly onChange: (value: Result) => void;
}
