import { graphql } from '@/client/generated';

graphql(`
  fragment TraceRequestFields on TraceRequest { url method headers gateway jwt from { namespace kind name ip } }
`);

graphql(`
  fragment BackendPodsFields on RouteBackendPods { ready total names scalesToZero }
`);

graphql(`
  fragment TraceStepFields on TraceStep {
    entry { label gateway type }
    listener { ...OriginFields }
    scheme port virtualHost host path percent through rivalCount
    rule { number name match effects origin { ...OriginFields } }
    influences { reason origin { ...OriginFields } }
    rivals { number name match fits reason origin { ...OriginFields } }
  }
`);

graphql(`
  fragment TraceFields on Trace {
    outcome expected headline reason status location assumptions
    unless { ...GapFields }
    delivery { status partial reasons { connection { ...ConnectionFields } status cause message httpStatus object { ...RefFields } origin { ...OriginFields } } }
    request { ...TraceRequestFields }
    backends { namespace service port subset percent object { ...RefFields } pods { ...BackendPodsFields } }
    endings { percent summary reason forwarded { host } }
    forwarded { host path headers }
    steps { ...TraceStepFields }
    alternatives { label gateway }
  }
`);

graphql(`
  fragment CallerFields on CallerOutcome { example { namespace kind name ip } count names summary delivery }
`);

export const TraceQuery = graphql(`
  query Trace($view: ViewInput!, $request: TraceRequestInput!) {
    state(view: $view) { trace(request: $request) { ...TraceFields callers { ...CallerFields } } sourceGaps { ...GapFields } }
  }
`);
