import { type Catalogue, reporterFor } from '../../model/findings.ts';

export const designCatalogue = {
  'design/invalid': {
    severity: 'ERROR',
    title: 'Invalid design',
    explanation: 'The design compiles to nothing, and cannot be applied, until this is mended.',
  },
  'design/not-supported': {
    severity: 'ERROR',
    title: 'The target cannot express this',
    explanation:
      'A design is never compiled to something that behaves differently. Change the rule, or use one of the targets named.',
  },
  'design/order-not-kept': {
    severity: 'ERROR',
    title: 'The target cannot keep the order',
    explanation:
      'In a design the first rule that fits wins, but this target ranks by specificity, and some request would go to a later rule.',
  },
  'design/changed-by-proxy': {
    severity: 'WARNING',
    title: 'The proxy changes what the design says',
    explanation:
      'ingress-nginx builds one table from all Ingresses for a host, and another Ingress’s regex or rewrite changes how it reads this one’s paths. Give the design a host of its own, or another target.',
  },
  'design/too-large': {
    severity: 'ERROR',
    title: 'Design past a limit',
    explanation: 'Every API takes only an OR of ANDs, and nested conditions multiply when they are written so.',
  },
  'design/test-failed': {
    severity: 'ERROR',
    title: "A design's test fails",
    explanation: 'The request does not end where the test says. Mend the routes, or the test if the change is meant.',
  },
  'design/test-undecided': {
    severity: 'WARNING',
    title: "A design's test cannot be decided",
    explanation: 'Where the request ends depends on something that is not modelled or cannot be read.',
  },
  'design/revision-not-kept': {
    severity: 'WARNING',
    title: 'Revision may be garbage-collected',
    explanation:
      'Only a Route keeps a Revision alive and honours its min-scale. List it in the traffic of its Service at 0%, or annotate it serving.knative.dev/no-gc: "true".',
  },
  'design/no-gateway': {
    severity: 'WARNING',
    title: 'Design reaches no gateway',
    explanation: 'A VirtualService without gateways applies only to callers inside the mesh.',
  },
  'design/object-overridden': {
    severity: 'WARNING',
    title: 'Object disagrees with its design',
    explanation: 'A folder holds both a RouteDesign and the object that it compiles to, and the two differ.',
  },
  'design/not-carried-over': {
    severity: 'WARNING',
    title: 'Lost in conversion',
    explanation:
      'The design takes the place of a hand-written object of another API, which has annotations or fields that a design cannot hold.',
  },
  'design/original-remains': {
    severity: 'INFO',
    title: 'The converted object remains',
    explanation: 'A hand-written object is never removed unasked, so that both can serve while clients move over.',
  },
} satisfies Catalogue;

export const report = reporterFor(designCatalogue);
